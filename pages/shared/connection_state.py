"""Each connection's state in words, for Home, Health and Settings."""

import streamlit as st

from pages import kit
from pages.kit import _
from pipeline.desk import health
from pipeline.desk.connecting import Connection
from pipeline.desk.health import ModelState

SECTION_OF = {"writer": "models", "art": "models", "notices": "notices"}
_SHOWN_ONCE_SET_UP = ("hosting", "art")


def connections_panel(title: str, connections: list[Connection]) -> None:
    if shown := [c for c in connections if c.state != "off" or c.name not in _SHOWN_ONCE_SET_UP]:
        with kit.panel("connections"):
            kit.heading(title)
            for connection in shown:
                _row(connection)


def connection_heading(connection: Connection) -> None:
    looks: dict[str, tuple[str, kit.Tone]] = {
        "off": (_("Not set up"), "plain"),
        "ok": (_("Connected"), "good") if connection.tested_at else (_("Configured"), "info"),
        "warning": (_("Needs attention"), "warn"),
        "broken": (_("Not working"), "bad"),
    }
    kit.heading(connection.title, kit.badge(*looks[connection.state]))


def connection_facts(connection: Connection) -> None:
    facts: list[kit.Text] = []
    if connection.state in ("warning", "broken"):
        kit.note(connection.detail, "warn" if connection.state == "warning" else "bad")
    else:
        facts.append(connection.detail)
    if connection.expires_at:
        facts.append(_("The token lasts until {time}.", time=kit.moment(connection.expires_at)))
    if connection.quota:
        used, allowed = connection.quota
        facts.append(_("{count} of {limit} posts in 24 hours.", count=used, limit=allowed))
    if facts:
        kit.byline(*facts)
    for model in connection.models:
        _model(model)


def _model(model: ModelState) -> None:
    last = _("Not tested yet")
    if model.called_at:
        ago = kit.ago(model.called_at)
        last = _("Failed {ago}", ago=ago) if model.error else _("Answered {ago}", ago=ago)
    price = _("A test costs US${price}.", price=f"{model.test_price:g}") if model.test_price else ""
    with st.container(horizontal=True, vertical_alignment="center", key=f"model-{model.model}"):
        if kit.is_owner():
            label = kit.plain(_("Test {model}", model=model.name))
            kit.button(label, _test, model.model, key=f"test-{model.model}")
        kit.byline("" if kit.is_owner() else model.name, last, price)


def _test(model: str) -> None:
    with st.spinner(_("Testing the model…")):
        result = health.test_model(kit.room(), kit.who(), model)
    kit.toast(kit.say(result.message), failed=not result.passed)


def _row(connection: Connection) -> None:
    key = f"row-{connection.name}"
    with st.container(key=key, horizontal=True, wrap=False, vertical_alignment="center"):
        with st.container(gap="xxsmall"):
            connection_heading(connection)
            connection_facts(connection)
        if connection.state != "ok" and kit.is_owner():
            kit.link(
                "settings",
                _("Set up") if connection.state == "off" else _("Mend"),
                query={"section": SECTION_OF.get(connection.name, "accounts")},
            )

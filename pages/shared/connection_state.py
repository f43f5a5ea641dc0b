"""Each connection's state in words, for Home, Health and Settings."""

import streamlit as st

from pages import kit
from pages.kit import _
from pipeline.desk.accounts import Connection

SECTION_OF = {"writer": "models", "notices": "notices"}


def connections_panel(title: str, connections: list[Connection]) -> None:
    if shown := [each for each in connections if (each.name, each.state) != ("hosting", "off")]:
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

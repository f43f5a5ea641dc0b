"""Settings: what an owner changes without touching a file. An editor can only pause."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages import kit
from pages.kit import _
from pages.pause_switch import header_with_pause
from pages.settings_parts import accounts, models, outlet, running
from pipeline.desk import settings
from pipeline.desk.accounts import connections
from pipeline.desk.settings import SettingsView

Sections = dict[str, tuple[str, list[Callable[[], None]]]]


def render() -> None:
    kit.stylesheet("published.css")
    kit.stylesheet("settings.css")
    header_with_pause(_("Settings"))
    if not kit.is_owner():
        kit.note(_("Only an owner can change the other settings."))
        return
    view = settings.view(kit.room(), kit.who())
    with st.container(key="key-problem"):
        if view.key_problem:
            kit.note(view.key_problem, "bad")
    accounts.report_x_login()
    sections = _sections(view)
    asked = st.query_params.get("section", "")
    labels = [label for label, _parts in sections.values()]
    default = sections[asked][0] if asked in sections else None
    tabs = st.tabs(labels, default=default, key="sections")
    for tab, (_label, parts) in zip(tabs, sections.values(), strict=True):
        for part in parts:
            with tab, kit.guarded():
                part()


def _sections(view: SettingsView) -> Sections:
    state = {connection.name: connection for connection in connections(kit.room())}

    def of(*parts: Callable[[SettingsView], None]) -> list[Callable[[], None]]:
        return [partial(part, view) for part in parts]

    return {
        "accounts": (
            _("Accounts"),
            [
                partial(accounts.x, view, state["x"]),
                partial(accounts.instagram, state["instagram"]),
                partial(accounts.hosting, view, state["hosting"]),
            ],
        ),
        "outlet": (_("Outlet"), of(outlet.identity, outlet.card)),
        "news": (_("News"), of(outlet.screening, running.reddit)),
        "voice": (_("Voice"), of(outlet.voice, models.prompts)),
        "models": (
            _("Models"),
            [partial(models.writer, view, state["writer"]), *of(models.images)],
        ),
        "publishing": (_("Publishing"), of(running.publishing)),
        "spend": (_("Spend"), of(running.spend)),
        "notices": (_("Notices"), [partial(accounts.notices, view, state["notices"])]),
        "people": (_("People"), of(running.people)),
    }

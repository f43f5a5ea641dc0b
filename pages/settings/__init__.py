"""Settings: what an owner changes without touching a file. An editor can only pause."""

from collections.abc import Callable

import streamlit as st

from pages import kit
from pages.kit import _
from pages.settings import accounts, devices, models, operations, outlet, phone
from pages.shared.pause_switch import header_with_pause
from pipeline.desk import settings
from pipeline.desk.settings import SettingsView


def render() -> None:
    kit.stylesheet("settings.css")
    header_with_pause(_("Settings"))
    if not kit.is_owner():
        kit.note(_("Only an owner can change the other settings."))
        return
    view = settings.view(kit.room(), kit.who())
    with st.container(key="key-problem"):
        if view.key_problem:
            kit.note(view.key_problem, "bad")
        if view.has_old_connections:
            with st.popover(_("The old key is lost")):
                kit.paragraph(_("Warta forgets those connections, and you enter them again."))
                kit.desk_button(_("Forget them"), settings.give_up_old_connections)
    accounts.report_x_login()
    sections = _sections()
    labels = [label for label, _parts in sections.values()]
    if "sections" not in st.session_state:  # the page has just been entered
        st.session_state["sections-opened"] = set()
    opened: set[str] = st.session_state["sections-opened"]
    asked = st.query_params.get("section", "")
    default = sections[asked][0] if asked in sections else None
    tabs = st.tabs(labels, default=default, key="sections", on_change="rerun")
    for tab, (name, (_label, parts)) in zip(tabs, sections.items(), strict=True):
        if tab.open:
            opened.add(name)
        # A section that was opened stays drawn, since only the browser has its unsaved typing.
        for part in parts if name in opened else ():
            with tab, kit.guarded():
                part(view)


def _sections() -> dict[str, tuple[str, list[Callable[[SettingsView], None]]]]:
    return {
        "accounts": (_("Accounts"), [accounts.x, accounts.instagram, accounts.hosting]),
        "outlet": (_("Outlet"), [outlet.identity, outlet.card]),
        "news": (_("News"), [outlet.screening, operations.reddit]),
        "voice": (_("Voice"), [outlet.voice, outlet.exchange_rate, models.prompts]),
        "models": (_("Models"), [models.writer, models.images]),
        "publishing": (_("Publishing"), [operations.publishing]),
        "spend": (_("Spend"), [operations.spend]),
        "notices": (_("Notices"), [accounts.notices]),
        "people": (_("People"), [operations.people, devices.render, operations.housekeeping]),
        "phone": (_("Phone"), [phone.render]),
    }

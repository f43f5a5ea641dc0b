"""What surrounds every page: the sign-in, the navigation and the delivery of typed text."""

import importlib
from collections.abc import Callable

import streamlit as st

from pages import kit
from pages.kit import _, actions, autosave, current_user, links, polling, times
from pages.kit.failures import explain
from pages.kit.text import ASSETS, asset

STEPS = ("sources", "screening", "captions", "image", "review")
ICONS = {
    "published": "send",
    "results": "bar_chart",
    "health": "monitor_heart",
    "settings": "settings",
}


def render() -> None:
    st.set_page_config(layout="wide", page_icon=ASSETS / "mark.svg")
    st.html(ASSETS / "desk.css")
    st.html('<style>body {{ --w-choose-file: "{}"; }}</style>'.format(_("Choose a file")))
    with st.container(key="unseen-home-screen"):
        st.html(ASSETS / "home_screen.html", unsafe_allow_javascript=True)
    pages = {
        name: st.Page(
            _page(name), title=f"{kit.say(title)} · Warta", url_path=name, default=name == "home"
        )
        for name, title in links.TITLES.items()
    }
    chosen = st.navigation(list(pages.values()), position="hidden")
    if current_user.signed_in() is None:
        _watch_sign_in(ended=True)
        return
    current = chosen.url_path or "home"
    links.remember(pages, current)
    times.read_zone()
    with polling.polled():
        if current_user.sign_in_is_on():
            _watch_sign_in(ended=False)
        autosave.deliver()
        with st.container(key="bar", horizontal=True, vertical_alignment="center", gap=None):
            _navigation(current)
        with st.container(key=f"page-{current}"), kit.guarded():
            chosen.run()
    actions.show_toasts()


def on_error(error: Exception) -> bool:
    """The last net, for what is raised in a callback or a fragment."""
    kit.note(explain(error), "bad")
    st.button(_("Try again"), key="after-error")
    return True


def _page(name: str) -> Callable[[], None]:
    def draw() -> None:
        importlib.import_module(f"pages.{name}").render()

    return draw


def _navigation(current: str) -> None:
    def tab(name: str, icon: str | None = None) -> None:
        with st.container(key=f"tab-{name}" + "-here" * (name == current), width="content"):
            kit.link(name, draft=kit.draft_in_address(), icon=icon)

    with st.container(key="brand", width="content"):
        kit.link("home", "Warta")
    with st.container(key="steps", horizontal=True, gap=None, width="content", wrap=False):
        for name in STEPS:
            tab(name)
    with st.container(key="tools", horizontal=True, gap=None, width="content", wrap=False):
        for name, icon in ICONS.items():
            tab(name, f":material/{icon}:")
        if current_user.sign_in_is_on():
            with st.popover(_("Account"), icon=":material/account_circle:", type="tertiary"):
                kit.byline(kit.who(), _("Owner") if kit.is_owner() else _("Editor"))
                kit.button(_("Sign out"), current_user.sign_out, width="stretch")


def _watch_sign_in(*, ended: bool) -> None:
    watcher = st.components.v2.component("warta_signed_out", js=asset("signed_out.js"))
    with st.container(key="unseen-sign-in"):
        watcher(key="signed-out", data={"ended": ended})

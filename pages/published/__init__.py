"""Published: problems first, then what is coming, then the searchable record. Or a week."""

from functools import partial

import streamlit as st

from core.contracts.publishing import DeliveryState
from pages import kit
from pages.kit import _
from pages.published import dialogs
from pages.published.entry import entry_panel
from pages.published.week import week
from pages.shared.day_plan import day_plan
from pages.shared.pause_switch import header_with_pause
from pipeline.desk import pause, published, published_csv, today
from pipeline.desk.published import Entry, Page

PINNED = 10  # of each kind, until more are asked for


def render() -> None:
    room = kit.room()
    kit.stylesheet("published.css")
    kit.watch(lambda: (published.pulse(room), pause.status(room)), busy=True, seconds=2)
    header_with_pause(_("Published"))
    views = {"list": _("List"), "week": _("Calendar")}
    view = st.segmented_control(
        _("View"),
        views,
        default="list",
        required=True,
        format_func=views.__getitem__,
        key="published-view",
        label_visibility="collapsed",
    )
    if view == "week":
        kit.stylesheet("week.css")
        week()
    else:
        _record()


def _record() -> None:
    room = kit.room()
    search = st.session_state.get("published-search", "").strip()
    pages: list[int] = st.session_state.setdefault("published-pages", [])
    history = published.history(room, search, pages[-1] if pages else None)
    if not (history.entries or search or pages):
        with kit.empty(_("Nothing has been approved yet"), _("What you approve is listed here.")):
            kit.link("review", _("Go to Review"))
    else:
        _lists(published.problems(room), published.scheduled(room), history, search, pages)
    dialogs.draw_dialog()


def _lists(
    problems: list[Entry], coming: list[Entry], history: Page, search: str, pages: list[int]
) -> None:
    troubled = {entry.draft_id for entry in problems}
    coming = [entry for entry in coming if entry.draft_id not in troubled]
    pinned = set() if search else troubled | {entry.draft_id for entry in coming}
    with st.container(key="published-grid"):
        with st.container(key="published-pinned"):
            _pinned("problems", _("Needs attention"), problems)
            _pinned("coming", _("Scheduled"), coming)
        with st.container(key="published-day"):
            day_plan(today.day(kit.room()))
        with st.container(key="published-history"):
            _history(history, pinned, search, pages)


def _pinned(section: str, title: str, entries: list[Entry]) -> None:
    if not entries:
        return
    kit.heading(title, str(len(entries)))
    limit = st.session_state.get(f"published-{section}", PINNED)
    for entry in entries[:limit]:
        entry_panel(section, entry)
    if len(entries) > limit:
        more = {f"published-{section}": limit + PINNED}
        st.button(
            _("Show more"), key=f"more-{section}", on_click=st.session_state.update, args=(more,)
        )


def _history(history: Page, pinned: set[int], search: str, pages: list[int]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            kit.heading(_("History"))
        csv = partial(published_csv.export, kit.room(), search)
        kit.download(_("Export CSV"), csv, "warta-published.csv", "text/csv", type="tertiary")
    with (
        st.form("published-find", border=False),
        st.container(horizontal=True, wrap=False, gap="xsmall"),
    ):
        st.text_input(
            _("Search the history"),
            key="published-search",
            placeholder=_("Title, text, person or reason"),
            label_visibility="collapsed",
        )
        st.form_submit_button(_("Search"), on_click=pages.clear)
    entries = [entry for entry in history.entries if entry.draft_id not in pinned]
    for entry in entries:
        # With no account, the newest post's text is what the editor has come for.
        by_hand = any(sent.state is DeliveryState.OUTBOX for sent in entry.deliveries)
        entry_panel("history", entry, opened=by_hand and entry is entries[0])
    if not entries:
        kit.byline(
            _("Nothing matches “{search}”.", search=search)
            if search
            else _("The latest posts are all listed above.")
        )
    with st.container(horizontal=True):
        if pages:
            st.button(_("Newer"), on_click=_newer, args=(pages,))
        if history.older:
            st.button(_("Older"), on_click=pages.append, args=(history.older,))


def _newer(pages: list[int]) -> None:
    del pages[-1:]

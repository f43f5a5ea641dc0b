"""The day's stories, best first: pick some, and make drafts of them."""

import streamlit as st

from core.contracts.base import Stage
from core.contracts.work import TaskState
from pages import kit
from pages.kit import _
from pages.shared import fetching
from pages.shared.story.list_item import LAST_SKIPPED, card
from pipeline.desk import round_ups, runs, sample, stories, story_edits, thumbnails
from pipeline.desk.stories import Board, StoryFilter

PAGE_SIZE = 15


def render() -> None:
    room = kit.room()
    kit.stylesheet("screening.css")
    work = fetching.under_way()
    search = st.session_state.get("story-search", "").strip()
    listed_under = _listed_under()
    board = stories.board(
        room, listed_under, search, st.session_state.get("stories-shown", PAGE_SIZE)
    )
    pictures = [story.profile.image_url for story in board.cards]
    loading = thumbnails.are_coming(room, pictures)

    kit.header(_("Screening"), _("One card for each event, the best first."))
    with st.container():
        _status(board, work)
    if board.latest or search:
        _controls(board, busy=bool(work), searching=bool(search))
    with st.container(key="stories"):
        for story in board.cards:
            card(story, searching=bool(search))
    with st.container():
        if not board.cards and not work:
            _nothing(board, listed_under, search)
        if board.matching > len(board.cards):
            left = board.matching - len(board.cards)  # a search stops before it has counted all
            more = _("Show more") if search else _("Show more ({count} left)", count=left)
            st.button(more, key="more", on_click=_show, args=(len(board.cards) + PAGE_SIZE,))
    _actions(board)
    kit.watch(
        lambda: (fetching.under_way(), thumbnails.are_coming(room, pictures)),
        busy=bool(work) or loading,
        seen=(work, loading),
    )


def _listed_under() -> StoryFilter:
    """The address keeps it through a reload."""
    asked = st.query_params.get("shelf")
    return next((each for each in StoryFilter if each == asked), StoryFilter.OPEN)


def _change_filter() -> None:
    # The browser sends a label, which names nothing once the count in it has changed.
    if chosen := st.session_state["story-filter"]:
        st.query_params["shelf"] = chosen.value
        _show()


def _status(board: Board, work: list[runs.Activity]) -> None:
    if work:
        fetching.progress(work[0])
    else:
        _failures()
    if board.has_sample:
        with st.container(horizontal=True, vertical_alignment="center"):
            kit.byline(_("Sample news is listed after any real news."))
            kit.desk_button(
                _("Clear the sample"),
                sample.clear,
                key="clear-sample",
                icon=":material/delete:",
                done=_("The sample is cleared."),
            )
    if board.words_only:
        kit.byline(kit.badge(_("Grouped by words alone")), board.words_only)


def _failures() -> None:
    """Home's Fetch news leads here, so a fetch that failed is told here too."""
    if (last := runs.last_ended(kit.room(), Stage.SCRAPE)) and last.state is TaskState.FAILED:
        kit.note(_("The last fetch failed. {error}", error=kit.say(last.error or "")), "bad")
        kit.link("sources", _("See the sources"))
    if (last := runs.last_ended(kit.room(), Stage.SCREEN)) and last.state is TaskState.FAILED:
        kit.note(last.error or _("Screening failed. Screen again."), "bad")


def _controls(board: Board, *, busy: bool, searching: bool) -> None:
    names = {
        StoryFilter.OPEN: _("To screen"),
        StoryFilter.DRAFTED: _("Drafted"),
        StoryFilter.SKIPPED: _("Skipped"),
        StoryFilter.FILTERED: _("Filtered"),
    }
    with st.container(horizontal=True, vertical_alignment="center", key="story-tools"):
        st.text_input(
            _("Search stories"),
            key="story-search",
            placeholder=_("Search stories"),
            label_visibility="collapsed",
            max_chars=200,
            on_change=_show,
        )
        kit.desk_button(
            _("Screen again"),
            runs.rescreen,
            key="rescreen",
            icon=":material/refresh:",
            disabled=busy,
        )
    if searching:
        st.button(_("Clear the search"), icon=":material/close:", on_click=_clear_search)
        return
    st.session_state["story-filter"] = _listed_under()
    st.segmented_control(
        _("Which stories"),
        list(names),
        key="story-filter",
        required=True,
        format_func=lambda listed_under: (
            f"{names[listed_under]} {kit.number(board.counts[listed_under])}"
        ),
        label_visibility="collapsed",
        width="stretch",
        on_change=_change_filter,
    )


def _show(count: int = PAGE_SIZE) -> None:
    st.session_state["stories-shown"] = count


def _clear_search() -> None:
    st.session_state["story-search"] = ""
    _show()


def _nothing(board: Board, listed_under: StoryFilter, search: str) -> None:
    if search:
        kit.empty(_("No story matches"), _("Try fewer words, or the game's name."))
    elif listed_under is not StoryFilter.OPEN:
        kit.empty(_("No stories here"))
    else:
        title = _("No news yet")
        if board.latest:
            title = _("No new stories since {time}", time=kit.moment(board.latest))
        with kit.empty(title, _("Fetch the news, or paste a link.")):
            kit.link("sources", _("Go to Sources"))


def _actions(board: Board) -> None:
    skipped = st.session_state.get(LAST_SKIPPED)
    if not board.picked and not skipped and not board.cards:
        return
    with kit.action_bar():
        if skipped:
            st.button(_("Undo skip"), key="undo", icon=":material/undo:", on_click=_undo_skip)
        count = len(board.picked)
        if count:
            kit.button(_("Make a round-up"), _make_round_up, key="make-round-up")
        label = _("Make drafts ({count})", count=count) if count else _("Make drafts")
        kit.button(label, _make_drafts, key="make-drafts", type="primary")


def _undo_skip() -> None:
    if skip := st.session_state.pop(LAST_SKIPPED, None):
        kit.attempt(story_edits.undo_skip, kit.room(), skip, kit.who())


def _make_round_up() -> None:
    if "going" not in st.session_state:  # or this is the second half of a double tap
        kit.go("review", round_ups.make_of_picked(kit.room(), kit.who()))


def _make_drafts() -> None:
    """The button is never disabled: a quick thumb reaches it before the pick has been drawn."""
    if drafts := story_edits.draft_picked(kit.room(), kit.who()):
        kit.go("review", drafts[0])
    elif "going" not in st.session_state:
        kit.toast(_("Pick at least one story first."), failed=True)

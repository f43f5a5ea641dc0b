"""The first-run page, which becomes the day's overview once there are drafts."""

import streamlit as st
from markupsafe import Markup

from core.contracts.base import Stage
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from pages import kit
from pages.kit import _
from pages.shared import fetching
from pages.shared.connection_state import connections_panel
from pages.shared.day_plan import day_plan
from pages.shared.pause_switch import header_with_pause
from pipeline.desk import drafts, review, runs, today
from pipeline.desk.connecting import connections
from pipeline.desk.today import Day

QUEUE_SHOWN = 5


def render() -> None:
    room = kit.room()
    kit.stylesheet("home.css")
    linked = connections(room)
    if not drafts.recent(room, 1):
        _welcome()
        connections_panel(_("What is connected"), linked)
        return
    _overview()
    connections_panel(_("Still to set up"), [each for each in linked if each.state != "ok"])


def _welcome() -> None:
    has_news = runs.last_ended(kit.room(), Stage.SCREEN) is not None
    with kit.panel("welcome"):
        kit.header(
            _("Welcome to Warta"),
            _(
                "It finds the day's gaming news and drafts posts for X and Instagram. Nothing goes"
                " out until you approve it."
            ),
        )
        with st.container(key="welcome-actions", horizontal=True, gap="xsmall"):
            st.button(
                _("Try it with sample news"),
                type="primary",
                on_click=fetching.start,
                args=(FetchOrder(sample=True), "screening"),
            )
            st.button(
                _("Fetch real news"), on_click=fetching.start, args=(FetchOrder(), "screening")
            )
            kit.link("compose", _("Write your own post"))
            if has_news:
                kit.link("screening", _("Pick from the fetched news"))
        kit.byline(_("The sample is made up, needs no key, and never reaches an account."))
        if not review.has_fact_checker(kit.room()):
            _needs_a_model()
        kit.html(
            '<ol class="w-how"><li><b>{pick}</b>{picking}</li><li><b>{check}</b>{checking}</li>'
            "<li><b>{approve}</b>{approving}</li></ol>",
            pick=_("Pick stories"),
            picking=_("Reports of one event are grouped and ranked."),
            check=_("Check the draft"),
            checking=_("Each caption is compared with its source."),
            approve=_("Approve once"),
            approving=_("Both posts go out now, or at the time you set."),
        )


def _needs_a_model() -> None:
    kit.note(
        _(
            "Indonesian captions and checked facts need a model. Without one, Warta copies the"
            " source's sentences in their own language, and what you write is not checked."
        ),
        "warn",
    )
    if kit.is_owner():
        kit.link("settings", _("Connect a model"), query={"section": "models"})


def _overview() -> None:
    room = kit.room()

    def read() -> tuple[Day, int, list[drafts.DraftLine]]:
        return today.day(room), drafts.waiting(room), drafts.queue(room, QUEUE_SHOWN)

    day, waiting, queue = seen = read()
    header_with_pause(_("Today"))
    if day.in_trouble:
        _call("trouble", _("Posts that need attention: {count}", count=day.in_trouble))
    if day.in_outbox:
        _call("by-hand", _("Waiting to be posted by hand: {count}", count=day.in_outbox))
    out = day.count(DraftState.PUBLISHED, DraftState.PARTLY_PUBLISHED)
    figures = [
        (kit.number(waiting), _("Awaiting a decision")),
        (kit.number(day.coming), _("Scheduled")),
        (kit.number(out), _("Published today")),
        (kit.dollars(day.spent), _("Spent of US${cap}", cap=f"{day.cap:.2f}")),
    ]
    tile = "<div><b>{figure}</b>{label}</div>"
    tiles = Markup().join(kit.markup(tile, figure=figure, label=label) for figure, label in figures)
    kit.html('<div class="w-figures">{tiles}</div>', tiles=tiles)
    left, right = st.columns(2)
    with left:
        _queue(queue)
    with right:
        day_plan(day)
    kit.watch(read, busy=True, seen=seen, seconds=5)


def _call(key: str, title: str) -> None:
    with kit.panel(key), st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            kit.heading(title)
        kit.link("published", _("Open Published"))


def _queue(queue: list[drafts.DraftLine]) -> None:
    with kit.panel("queue"):
        kit.heading(_("Next up") if queue else _("All done"))
        if not queue:
            kit.byline(_("No draft is waiting for you."))
        with st.container(key="next-up", gap=None):
            for line in queue:
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    kit.link("review", line.title, draft=line.id)
                    if line.state is not DraftState.READY:  # the heading says as much
                        kit.byline(kit.state_badge(line.state))
        with st.container(horizontal=True, gap="xsmall"):
            if queue:
                st.button(_("Start reviewing"), type="primary", on_click=kit.go, args=("review",))
            st.button(
                _("Fetch news"),
                type="secondary" if queue else "primary",
                on_click=fetching.start,
                args=(FetchOrder(), "screening"),
            )
            kit.link("compose", _("Write your own post"), icon=":material/edit:")

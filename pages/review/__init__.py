"""The gate: each post as it will look, and one decision."""

import streamlit as st

from core.contracts.publishing import DeliveryState
from pages import kit
from pages.kit import _
from pages.review.card_panel import card_panel
from pages.review.decision_bar import decision_bar
from pages.review.posts import posts
from pages.review.story_option import story_plan, story_preview
from pages.shared.draft.chooser import choose_draft
from pages.shared.draft.header import open_draft
from pages.shared.draft.history import history
from pipeline.desk import approvals, drafts, published

IDLE_SECONDS = 10


def render() -> None:
    room = kit.room()
    if kit.draft_in_address() is None and not drafts.queue(room, 1):
        _all_clear()
        return
    if (draft_id := choose_draft()) is None:
        return
    view = open_draft(draft_id, deciding=True)
    kit.stylesheet("review.css")
    # Read after the view: should a revision come between, approving the view's own is refused.
    plans = approvals.plan(room, draft_id)
    story = story_plan(view)
    posts(view, plans, story)
    card_panel(view)
    with st.container(key="story-slot"):  # always there, so that what follows keeps its place
        story_preview(story)
    history(view)
    decision_bar(view, [*plans.values(), *([story] if story else [])])


def _all_clear() -> None:
    room = kit.room()
    upcoming = [
        (delivery.due_at, entry.title)
        for entry in published.scheduled(room)
        for delivery in entry.deliveries
        if delivery.state is DeliveryState.SCHEDULED
    ]
    hint = _("No draft is waiting, and nothing is scheduled.")
    if upcoming:
        due_at, title = min(upcoming)
        hint = _("Next to go out, at {time}: {title}", time=kit.moment(due_at), title=title)
    with kit.empty(_("All clear"), hint):
        kit.link("screening", _("Go to Screening"))
    kit.watch(lambda: drafts.queue(room, 1), busy=True, seconds=IDLE_SECONDS, seen=[])

"""The gate: each post as it will look, and one decision."""

import streamlit as st

from core.contracts.base import CAPTION_OF, Part, Platform
from core.contracts.publishing import DeliveryState
from pages import kit
from pages.kit import _
from pages.review.decision_bar import decision_bar
from pages.shared.draft import verdicts
from pages.shared.draft.caption_editor import caption_editor
from pages.shared.draft.chooser import choose_draft
from pages.shared.draft.header import open_draft
from pages.shared.draft.history import history
from pages.shared.draft.previews import preview
from pages.shared.draft.reruns import rerun_button, work_on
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
    # Read after the view: should a revision come between, approving the view's own is refused.
    plans = approvals.plan(room, draft_id)
    handles = {
        f"{platform}_handle": plan.account.username
        for platform, plan in plans.items()
        if plan.account and plan.account.username
    }
    preferences = room.preferences().model_copy(update=handles)
    for platform, column in zip(Platform, st.columns(len(Platform), gap="small"), strict=True):
        with column, kit.panel(platform):
            preview(view, platform, plans[platform].parcel, preferences)
            caption_editor(view, platform)
            rerun_button(view, CAPTION_OF[platform])
    with kit.panel("card"):
        work_on(view, Part.IMAGE)
        verdicts.of_part(view, Part.IMAGE)
        verdicts.card_words(view)
        with st.container(horizontal=True, gap="xsmall"):
            kit.link("image", _("Edit the card"), draft=view.id)
            kit.link("captions", _("Edit the facts"), draft=view.id)
            rerun_button(view, Part.IMAGE)
            rerun_button(view, Part.RESEARCH)
    history(view)
    decision_bar(view, plans)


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

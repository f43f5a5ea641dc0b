"""The forms behind Schedule and Reject."""

from collections.abc import Callable
from datetime import datetime, timedelta

import streamlit as st

from core.contracts.base import Part, Platform, Stage
from pages import kit
from pages.kit import _
from pages.review.approving import ApprovalIntent, approve_as_seen
from pages.shared.draft.reruns import closing_dialog, warnings
from pipeline.desk import approvals, drafts, results, review
from pipeline.desk.drafts import DraftView


def schedule_form(view: DraftView, platforms: list[Platform], event_at: datetime | None) -> None:
    has_slots = bool(kit.room().preferences().slots)
    soon = kit.room().now() + timedelta(hours=1)
    slot = approvals.next_slot(kit.room()) if has_slots else soon

    def schedule(when: Callable[[], datetime]) -> None:
        approve_as_seen(
            ApprovalIntent(view.id, tuple(st.session_state["schedule-platforms"]), when())
        )

    with st.form("schedule-form", border=False, enter_to_submit=False):
        st.pills(
            _("Platforms"),
            platforms,
            default=platforms,
            selection_mode="multi",
            format_func=lambda platform: platform.label,
            key="schedule-platforms",
        )
        if event_at:
            warning = _(
                "A post due after {time} is held, since a date that it announces will have passed.",
                time=kit.moment(event_at),
            )
            kit.note(warning)
        kit.submit(
            _("Next free slot: {time}", time=kit.moment(slot))
            if has_slots
            else _("In an hour: {time}", time=kit.moment(slot)),
            schedule,
            lambda: slot,
            key="schedule-slot",
            type="primary",
            width="stretch",
        )
        _better_slot(slot, schedule)
        typed = kit.day_and_time("schedule", slot)
        kit.submit(_("Schedule for this time"), schedule, typed, width="stretch")


def _better_slot(next_free: datetime, schedule: Callable[[Callable[[], datetime]], None]) -> None:
    if (better := results.better_slot(kit.room())) is None:
        return
    slot, edge = better
    if slot != next_free:
        label = _("Better slot: {time}", time=kit.moment(slot))
        kit.submit(label, schedule, lambda: slot, key="schedule-better", width="stretch")
    kit.byline(
        _(
            "Your posts at {time} get about {percent}% more views.",
            time=kit.clock(slot),
            percent=edge.percent,
        )
    )


def reject_form(opened: DraftView) -> None:
    view = drafts.view(kit.room(), opened.id)  # the page stands still behind a dialog
    open_parts = [part for part in Part if part not in view.frozen]
    edited = view.content.hand_edited

    def reject() -> None:
        parts = [part for part in open_parts if st.session_state[f"at-fault-{part}"]]
        note = st.session_state["reject-note"]
        with closing_dialog():
            review.reject(kit.room(), view.id, parts, note, kit.who(), seen=view.seen)

    with st.form("reject-form", border=False):
        warnings(opened, view, open_parts)
        with st.container(gap=None):
            kit.byline(_("Only the parts that you tick are redone."))
            for part in open_parts:
                name = kit.say(Stage(part).label)
                label = _("{part} (replaces edits made by hand)", part=name)
                st.checkbox(label if part in edited else name, key=f"at-fault-{part}")
        st.text_area(_("What is wrong?"), key="reject-note")
        kit.submit(_("Send back"), reject, type="primary", width="stretch")

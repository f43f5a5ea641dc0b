"""One platform's post, correction or notice: where it stands, and what can be done about it."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from core.contracts.drafts import DraftState
from core.contracts.publishing import Action, DeliveryKind, DeliveryState
from pages import kit
from pages.kit import _
from pages.kit.dialogs import close_dialog
from pages.published import dialogs
from pages.published.history import history
from pages.shared.sharing import share_row
from pipeline.desk import delivery_actions
from pipeline.desk.published import DeliveryView, Entry

Act = Callable[..., None]  # a decision in `pipeline.desk.delivery_actions`

_TONES: dict[DeliveryState, kit.Tone] = {
    DeliveryState.FAILED: "bad",
    DeliveryState.HELD: "warn",
    DeliveryState.SCHEDULED: "warn",
    DeliveryState.UNKNOWN: "warn",
}


def post_row(key: str, entry: Entry, sent: DeliveryView) -> None:
    key = f"{key}-{sent.id}"
    with st.container(gap="xsmall", key=f"delivery-{key}"):
        kit.html(
            '<div class="w-byline w-delivery"><b>{name}</b>{facts}</div>',
            name=name_of(sent),
            facts=kit.spans(*_facts(sent)),
        )
        if sent.note:
            refused = sent.being_taken_down and sent.needs_person
            kit.note(sent.note, "bad" if refused else _TONES.get(sent.state, "plain"))
        if sent.retracted_by:
            about = {"name": sent.retracted_by, "reason": sent.retraction_reason or ""}
            kit.byline(
                _("{name} asked to take it down: {reason}", **about)
                if sent.being_taken_down
                else _("Taken down by {name}: {reason}", **about)
            )
        if sent.state is DeliveryState.OUTBOX:
            share_row(key, entry.draft_id, sent)
        if sent.actions:
            with st.container(horizontal=True, gap=None, key=f"choices-{key}"):
                _buttons(key, entry, sent)
        history(sent.history)


def retry_all(key: str, entry: Entry) -> None:
    """Where several have failed. A post in doubt is never among them."""
    if len(failed := _failed(entry)) > 1:
        retry = (delivery_actions.send, failed)
        st.button(_("Retry"), key=f"retry-{key}", type="primary", on_click=_do, args=retry)


def name_of(sent: DeliveryView) -> str:
    return {
        DeliveryKind.POST: sent.platform.label,
        DeliveryKind.STORY: kit.say(sent.name),
        DeliveryKind.CORRECTION: _("Correction on {platform}", platform=sent.platform.label),
        DeliveryKind.TAKEDOWN_NOTICE: _("Notice on {platform}", platform=sent.platform.label),
    }[sent.kind]


def _failed(entry: Entry) -> list[DeliveryView]:
    """Half a thread that an editor cancelled is left out: nobody is waiting for it."""
    return [
        sent
        for sent in entry.deliveries
        if sent.state is DeliveryState.FAILED and sent.needs_person and Action.SEND in sent.actions
    ]


def _do(act: Act, on: list[DeliveryView]) -> None:
    """One platform's refusal does not hold back the other."""
    close_dialog()  # a tap that follows a dismissal closely can overtake it
    for sent in on:
        kit.attempt(act, kit.room(), sent.id, kit.who(), seen=sent.standing)


def _facts(sent: DeliveryView) -> list[str]:
    facts: list[str] = [kit.delivery_badge(sent)]
    if sent.state is not DeliveryState.RETRACTED:
        facts.append(kit.moment(sent.settled_at or sent.due_at))
    elif taken_down_at := sent.taken_down_at:
        facts.append(kit.moment(taken_down_at))
    if sent.handle:
        facts.append(f"@{sent.handle}")
    if sent.state is DeliveryState.OUTBOX:
        facts.append(_("Still to be posted by hand"))
    if sent.error and sent.next_try_at and Action.MARK_LIVE not in sent.actions:
        facts.append(_("Next try: {time}", time=kit.moment(sent.next_try_at)))
    if sent.marked_by:
        facts.append(_("Marked by {name}", name=sent.marked_by))
    if sent.lapses_at and sent.lapses_at <= kit.room().now():
        facts.append(_("Its 24 hours are over"))
    elif sent.live_url:
        facts.append(kit.outside_link(sent.live_url, _("View post")))
    return facts


def _buttons(key: str, entry: Entry, sent: DeliveryView) -> None:
    def button(label: str, act: Act, look: Literal["primary", "tertiary"] = "tertiary") -> None:
        st.button(label, key=f"{act.__name__}-{key}", type=look, on_click=_do, args=(act, [sent]))

    actions, unsure = sent.actions, sent.state is DeliveryState.UNKNOWN
    if (failed := _failed(entry)) == [sent]:
        button(_("Retry"), delivery_actions.send, "primary")
    elif sent in failed:
        button(_("Retry only this"), delivery_actions.send)
    elif Action.SEND in actions:
        button(_("Send it") if unsure else _("Send now"), delivery_actions.send)
    if Action.DELETE_AGAIN in actions:
        button(_("Retry"), delivery_actions.delete_again, "primary")
    if Action.RESCHEDULE in actions:
        dialogs.opener(_("Reschedule"), "reschedule", entry, key, sent.id)
    if Action.MARK_LIVE in actions:
        label = _("It is live") if unsure else _("Mark as posted")
        dialogs.opener(label, "mark_live", entry, key, sent.id)
    if Action.UNMARK in actions:
        button(_("Undo the mark"), delivery_actions.unmark)
    if Action.CANCEL in actions:
        button(_("Cancel"), delivery_actions.cancel)
    if Action.LEAVE_OUT in actions and entry.state is DraftState.PARTLY_PUBLISHED:
        button(_("Leave it out"), delivery_actions.leave_out)

"""One approved draft: each platform's state, what can be done about it, and the exact content."""

from functools import partial
from typing import Literal

import streamlit as st
from markupsafe import Markup

from core.contracts.publishing import Action, DeliveryKind, DeliveryState
from pages import kit
from pages.kit import _
from pages.published import dialogs
from pipeline.desk import corrections, deliveries, drafts, thumbnails
from pipeline.desk.published import DeliveryView, Entry, TaskView

WAITING = (DeliveryState.SCHEDULED, DeliveryState.HELD)


def entry_panel(section: str, entry: Entry, *, opened: bool = False) -> None:
    key = f"{section}-{entry.draft_id}"
    card = next((sent.parcel.card for sent in entry.deliveries[::-1] if sent.parcel.card), None)
    with kit.panel(key), kit.guarded():
        with st.container(horizontal=True, wrap=False):
            if card and (small := thumbnails.of_card(kit.room(), card)):
                st.image(small, width=64, alt=_("The card"))
            with st.container(gap="xxsmall"):
                kit.heading(entry.title)
                first = entry.deliveries[0]
                kit.byline(
                    kit.state_badge(entry.state),
                    kit.badge(_("Sample")) if entry.sample else None,
                    _("Approved by {name}", name=first.approver),
                )
        for alike in _grouped(entry.deliveries):
            _deliveries(key, entry, alike)
        if failed := [sent for sent in entry.deliveries if _is_retried(sent)]:
            _act(_("Retry"), f"retry-{key}", deliveries.send, failed, "primary")
        for task in entry.tasks:
            _task(key, task)
        content = st.expander(_("Text and card"), opened, key=f"content-{key}", on_change="rerun")
        if content.open:
            with content:
                _content(key, entry)
        with st.container(horizontal=True, gap=None, key=f"foot-{key}"):
            kit.link("review", _("Open the draft"), draft=entry.draft_id)
            if entry.live_on:
                dialogs.opener(_("Correct"), "correct", entry, key)
                dialogs.opener(_("Take down"), "retract", entry, key)


def _is_retried(sent: DeliveryView) -> bool:
    """One Retry sends all that has failed. A post in doubt is never among them."""
    return sent.state is DeliveryState.FAILED and Action.SEND in sent.actions


def _grouped(sent: list[DeliveryView]) -> list[list[DeliveryView]]:
    """Posts that wait together are moved together, with one set of buttons."""
    groups: dict[object, list[DeliveryView]] = {}
    for each in sent:
        together = (each.state, kit.moment(each.due_at), each.kind, str(each.error))
        groups.setdefault(together if each.state in WAITING else each.id, []).append(each)
    return list(groups.values())


def _deliveries(key: str, entry: Entry, alike: list[DeliveryView]) -> None:
    first = alike[0]
    with st.container(gap="xsmall", key=f"delivery-{key}-{first.id}"):
        for sent in alike:
            kit.html(
                '<div class="w-byline w-delivery"><b>{name}</b>{facts}</div>',
                name=_name(sent),
                facts=kit.spans(*_facts(sent)),
            )
        if first.error:
            tones: dict[DeliveryState, kit.Tone] = {
                DeliveryState.FAILED: "bad",
                DeliveryState.HELD: "warn",
                DeliveryState.UNKNOWN: "warn",
            }
            kit.note(first.error, tones.get(first.state, "plain"))
        if first.retraction_reason:
            kit.byline(
                _(
                    "Taken down by {name}: {reason}",
                    name=first.retracted_by or "",
                    reason=first.retraction_reason,
                )
            )
        if first.actions:
            with st.container(horizontal=True, gap=None, key=f"choices-{key}-{first.id}"):
                _buttons(f"{key}-{first.id}", entry, alike)


def _buttons(key: str, entry: Entry, alike: list[DeliveryView]) -> None:
    actions, unsure = alike[0].actions, alike[0].state is DeliveryState.UNKNOWN
    ids = [sent.id for sent in alike]
    if Action.SEND in actions and not _is_retried(alike[0]):
        _act(_("Send it") if unsure else _("Send now"), f"send-{key}", deliveries.send, alike)
    if Action.RESCHEDULE in actions:
        dialogs.opener(_("Reschedule"), "reschedule", entry, key, ids)
    if Action.MARK_LIVE in actions:
        label = _("It is live") if unsure else _("Mark as posted")
        dialogs.opener(label, "mark_live", entry, key, ids)
    if Action.CANCEL in actions:
        _act(_("Cancel"), f"cancel-{key}", deliveries.cancel, alike)


def _act(
    label: str,
    key: str,
    act: dialogs.Act,
    on: list[DeliveryView],
    look: Literal["primary", "tertiary"] = "tertiary",
) -> None:
    ids = [sent.id for sent in on]
    st.button(label, key=key, type=look, on_click=dialogs.for_each, args=(act, ids))


def _name(sent: DeliveryView) -> str:
    return {
        DeliveryKind.POST: sent.platform.label,
        DeliveryKind.CORRECTION: _("Correction on {platform}", platform=sent.platform.label),
        DeliveryKind.TAKEDOWN_NOTICE: _("Notice on {platform}", platform=sent.platform.label),
    }[sent.kind]


def _facts(sent: DeliveryView) -> list[str]:
    total, live = len(sent.parcel.parts), sent.state is not DeliveryState.RETRACTED
    facts: list[str] = [kit.delivery_badge(sent.state), kit.moment(sent.settled_at or sent.due_at)]
    if live and 0 < sent.parts_posted < total:
        facts.append(_("{posted} of {total} posts are live", posted=sent.parts_posted, total=total))
    if sent.error and sent.next_try_at and Action.MARK_LIVE not in sent.actions:
        facts.append(_("Next try: {time}", time=kit.moment(sent.next_try_at)))
    if sent.marked_by:
        facts.append(_("Marked by {name}", name=sent.marked_by))
    if live and sent.post_url:
        facts.append(kit.outside_link(sent.post_url, _("View post")))
    return facts


def _task(key: str, task: TaskView) -> None:
    if task.done_by:
        done = _(
            "Done by hand on {platform}, by {name}", platform=task.platform.label, name=task.done_by
        )
        kit.byline(done)
        return
    with st.container(gap="xsmall", key=f"task-{key}-{task.id}"):
        kit.byline(
            kit.badge(_("To do by hand"), "warn"),
            task.post_url and kit.outside_link(task.post_url, _("View post")),
        )
        kit.paragraph(task.instruction)
        if task.text:
            kit.copy_box(task.text, f"{key}-task-{task.id}")
        st.button(
            _("I have done it"),
            key=f"done-{key}-{task.id}",
            on_click=kit.attempt,
            args=(corrections.finish_task, kit.room(), task.id, kit.who()),
        )


def _content(key: str, entry: Entry) -> None:
    for sent in entry.deliveries:
        with st.container(gap="xsmall"):
            kit.byline(
                Markup("<b>{}</b>").format(_name(sent)),
                _(
                    "Revision {number}, approved by {name}, {time}",
                    number=sent.revision,
                    name=sent.approver,
                    time=kit.moment(sent.approved_at),
                ),
            )
            for number, part in enumerate(sent.parcel.parts):
                kit.copy_box(part, f"{key}-{sent.id}-{number}")
    for task in entry.tasks:
        if task.done_by and task.text:
            kit.byline(_("Added by hand on {platform}", platform=task.platform.label))
            kit.copy_box(task.text, f"{key}-task-{task.id}")
    # X may have gone out with the card as it was before it was mended for Instagram.
    cards = {s.parcel.card: s.platform for s in entry.deliveries if s.parcel.card}
    for blob, platform in cards.items():
        with st.container(gap="xsmall"):
            if small := thumbnails.of_card(kit.room(), blob):
                st.image(small, width=216, alt=_("The card"))
            st.download_button(
                _("Download the card")
                if len(cards) == 1
                else _("Download {platform}'s card", platform=platform.label),
                partial(drafts.file, kit.room(), blob),
                f"warta-{entry.draft_id}.jpg",
                "image/jpeg",
                key=f"card-{key}-{blob}",
                on_click="ignore",
                icon=":material/download:",
            )

"""One approved draft: each platform's state, what can be done about it, and the exact content."""

import streamlit as st
from markupsafe import Markup

from core.contracts.drafts import DraftKind, DraftState
from core.contracts.publishing import DeliveryState, TaskKind
from pages import kit
from pages.kit import _
from pages.published import dialogs, pictures
from pages.published.post import name_of, post_row, retry_all
from pipeline.desk import corrections, own_posts, thumbnails
from pipeline.desk.published import DeliveryView, Entry, TaskView


def entry_panel(section: str, entry: Entry, *, opened: bool = False) -> None:
    key = f"{section}-{entry.draft_id}"
    cards = (sent.parcel.card for sent in (*entry.posts[::-1], *entry.deliveries))
    card = next(filter(None, cards), None)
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
                    *_format_of(entry),
                    _("Approved by {name}", name=first.approver),
                )
        for sent in entry.deliveries:
            post_row(key, entry, sent)
            if sent.state is DeliveryState.OUTBOX and entry.state is DraftState.PARTLY_PUBLISHED:
                _to_post_by_hand(f"{key}-owed-{sent.id}", entry, sent)
        retry_all(key, entry)
        for task in entry.tasks:
            _task(
                key, task, of_story=entry.story is not None and task.delivery_id == entry.story.id
            )
        content = st.expander(_("Text and card"), opened, key=f"content-{key}", on_change="rerun")
        if content.open:
            with content:
                _content(key, entry)
        with st.container(horizontal=True, gap=None, key=f"foot-{key}"):
            kit.link("review", _("Open the draft"), draft=entry.draft_id)
            kit.button(
                _("Use as a start"), _copy, entry.draft_id, key=f"copy-{key}", type="tertiary"
            )
            if entry.live_on:
                dialogs.opener(_("Correct"), "correct", entry, key)
            if entry.live_on or (entry.story and entry.story.is_up(kit.room().now())):
                dialogs.opener(_("Take down"), "retract", entry, key)


def _copy(draft_id: int) -> None:
    kit.go("compose", own_posts.copy(kit.room(), draft_id, kit.who()))


def _format_of(entry: Entry) -> list[str]:
    """Nothing for one story on one card, which most posts are."""
    names = {DraftKind.ROUND_UP: _("Round-up"), DraftKind.OWN: _("Own post")}
    slides = max(len(sent.parcel.pictures) for sent in entry.deliveries)
    kind: list[str] = [kit.badge(names[entry.kind])] if entry.kind in names else []
    return [*kind, _("{count} slides", count=slides)] if slides > 1 else kind


def _to_post_by_hand(key: str, entry: Entry, sent: DeliveryView) -> None:
    for number, part in enumerate(filter(None, sent.parcel.parts)):
        kit.copy_box(part, f"{key}-{number}")
    pictures.downloads(key, entry, sent)


def _task(key: str, task: TaskView, *, of_story: bool) -> None:
    if task.done_by:
        name = task.platform.label
        kit.byline(_("Done by hand on {platform}, by {name}", platform=name, name=task.done_by))
        return
    with st.container(gap="xsmall", key=f"task-{key}-{task.id}"):
        kit.byline(
            kit.badge(_("To do by hand"), "warn"),
            task.post_url and kit.outside_link(task.post_url, _("View post")),
        )
        if task.kind is not TaskKind.DELETION:
            kit.paragraph(task.instruction)
        elif of_story:
            kit.paragraph(_("Delete the Story in the Instagram app."))
        elif task.text:  # the cause stands beside the post
            name = task.platform.label
            kit.paragraph(_("Delete these posts in the {platform} app:", platform=name))
        else:
            kit.paragraph(_("Delete the post in the {platform} app.", platform=task.platform.label))
        if task.text:
            kit.copy_box(task.text, f"{key}-task-{task.id}")
        kit.desk_button(
            _("I have done it"), corrections.finish_task, task.id, key=f"done-{key}-{task.id}"
        )


def _content(key: str, entry: Entry) -> None:
    for sent in entry.deliveries:
        with st.container(gap="xsmall"):
            kit.byline(
                Markup("<b>{}</b>").format(name_of(sent)),
                _(
                    "Revision {number}, approved by {name}, {time}",
                    number=sent.revision,
                    name=sent.approver,
                    time=kit.moment(sent.approved_at),
                ),
            )
            for number, part in enumerate(filter(None, sent.parcel.parts)):
                kit.copy_box(part, f"{key}-{sent.id}-{number}")
    for task in entry.tasks:
        if task.done_by and task.kind is not TaskKind.DELETION:
            kit.byline(_("Added by hand on {platform}", platform=task.platform.label))
            kit.copy_box(task.text, f"{key}-task-{task.id}")
    pictures.galleries(key, entry)

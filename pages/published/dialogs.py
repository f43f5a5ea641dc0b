"""The decisions that need more than one tap: a time, a link, a correction, a takedown."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from core.contracts.base import Platform
from core.contracts.publishing import FROM_REVIEW, Action, DeliveryState
from core.messages import Message, WartaError, msg
from pages import kit
from pages.kit import _
from pages.kit.dialogs import close_dialog, dialog, open_dialog
from pipeline.desk import approvals, corrections, delivery_actions, published
from pipeline.desk.corrections import Correction
from pipeline.desk.published import DeliveryView, Entry


@dataclass
class _Decision:
    kind: str
    draft_id: int
    delivery_id: int | None  # None: it is about the whole story
    error: Message | None = None
    correction: Correction | None = None  # worded, and waiting to be approved
    worded_from: tuple[str, str] = ("", "")


def opener(label: str, kind: str, entry: Entry, key: str, delivery_id: int | None = None) -> None:
    decision = _Decision(kind, entry.draft_id, delivery_id)
    st.button(label, key=f"{kind}-{key}", type="tertiary", on_click=_open, args=(decision,))


def draw_dialog() -> None:
    decision: _Decision | None = st.session_state.get("decision")
    if decision is None:
        return
    title, body = {
        "reschedule": (_("Reschedule"), _reschedule),
        "mark_live": (_("Mark as posted"), _mark_live),
        "correct": (_("Issue a correction"), _correct),
        "retract": (_("Take the story down"), _retract),
    }[decision.kind]

    def draw() -> None:
        entry = published.entry(kit.room(), decision.draft_id)
        kit.byline(entry.title)
        with kit.guarded():
            body(decision, entry)

    dialog(decision.draft_id, f"published-{decision.kind}", title, draw)


def _open(decision: _Decision) -> None:
    st.session_state["decision"] = decision
    open_dialog(decision.draft_id, f"published-{decision.kind}")


def _submit(
    decision: _Decision, label: str, action: Callable[[], None], *, last: bool = True
) -> None:
    """A refusal is shown in the dialog, which keeps what was typed."""

    def run() -> None:
        try:
            action()
        except WartaError as error:
            decision.error = error.message
            return
        decision.error = None
        if last:
            close_dialog()

    if decision.error:
        kit.note(decision.error, "bad")
    kit.submit(label, run, type="primary", width="stretch")


def _chosen(decision: _Decision, entry: Entry) -> DeliveryView:
    sent = next((each for each in entry.deliveries if each.id == decision.delivery_id), None)
    if sent is None:
        raise WartaError(msg("Someone has approved this story again. Look at its state again."))
    return sent


def _reschedule(decision: _Decision, entry: Entry) -> None:
    room, sent = kit.room(), _chosen(decision, entry)
    due = sent.due_at
    if due <= room.now():
        due = approvals.next_slot(room) if room.preferences().slots else room.now()
    others = [
        other
        for other in entry.deliveries
        if other is not sent
        and {other.kind, sent.kind} <= {*FROM_REVIEW}
        and Action.RESCHEDULE in other.actions
    ]

    def move() -> None:
        also = [other.id for other in others if st.session_state[f"also-{other.id}"]]
        delivery_actions.reschedule(room, sent.id, chosen(), kit.who(), also, seen=sent.standing)

    with st.form("reschedule", border=False):
        kit.paragraph(_("Choose a new time for {platform}.", platform=sent.name))
        chosen = kit.day_and_time("new", due)
        for other in others:
            label = _("Move {platform} too", platform=other.name)
            follows = other is entry.story and other.platform is sent.platform
            st.checkbox(label, follows, key=f"also-{other.id}")
        _submit(decision, _("Schedule"), move)


def _mark_live(decision: _Decision, entry: Entry) -> None:
    sent = _chosen(decision, entry)

    def mark() -> None:
        link = st.session_state[f"link-{sent.id}"]
        delivery_actions.mark_live(kit.room(), sent.id, kit.who(), link, seen=sent.standing)

    with st.form("mark-live", border=False):
        kit.paragraph(_("Look at the account first. Warta will not send what you mark."))
        if sent.state is DeliveryState.UNKNOWN and any(
            rest := sent.parcel.parts[sent.parts_posted :]
        ):
            kit.note(rest[0], "plain")
        label = _("Link to the post on {platform}", platform=sent.name)
        st.text_input(label, key=f"link-{sent.id}", autocomplete="off")
        _submit(decision, _("Yes, it is live"), mark)


def _correct(decision: _Decision, entry: Entry) -> None:
    room, typed = kit.room(), st.session_state

    def word() -> None:
        decision.correction = corrections.word_correction(room, typed["wrong"], typed["right"])
        decision.worded_from = typed["wrong"], typed["right"]

    with st.form("correct", border=False):
        st.text_area(_("What was wrong"), key="wrong", height=80)
        st.text_area(_("What is right"), key="right", height=80)
        worded = decision.correction
        if worded is None:
            _submit(decision, _("Preview the correction"), word, last=False)
            return

        def approve() -> None:
            if (typed["wrong"], typed["right"]) != decision.worded_from:
                word()
                raise WartaError(msg("The text has changed. Read it again, then approve it."))
            for platform in corrections.correct(room, entry.draft_id, worded.text, kit.who()):
                kit.toast(_passed_over(platform))

        kit.note(worded.text, "plain")
        kit.byline(*(_how_corrected(post, worded) for post in entry.posts))
        if entry.story and Action.RESCHEDULE in entry.story.actions:
            kit.byline(_("The Story will not be sent."))
        _submit(decision, _("Approve the correction"), approve)


def _how_corrected(post: DeliveryView, correction: Correction) -> str | None:
    name = post.platform.label
    if post.being_taken_down:
        return _passed_over(post.platform)
    if post.corrected_by_reply:
        return _(
            "On {platform} it goes out as a reply, for about US${price}.",
            platform=name,
            price=f"{correction.prices[post.platform]:g}",
        )
    if post.parts_live:
        return _("On {platform} you paste it by hand.", platform=name)
    if post.state in (DeliveryState.CANCELLED, DeliveryState.RETRACTED):
        return None
    return _(
        "Warta will not send the post to {platform}. If it proves to be live there, it gets this"
        " correction too.",
        platform=name,
    )


def _passed_over(platform: Platform) -> str:
    return _(
        "The post on {platform} is being taken down, so it gets no correction.",
        platform=platform.label,
    )


def _retract(decision: _Decision, entry: Entry) -> None:
    typed, story = st.session_state, entry.story
    story = story if story and story.is_up(kit.room().now()) else None

    def retract() -> None:
        platforms = [platform for platform in entry.live_on if typed.get(f"from-{platform}")]
        with_story = typed["from-story"] if story else None
        if not (platforms or with_story):
            raise WartaError(msg("Choose at least one platform."))
        if not typed["certain"]:
            raise WartaError(msg("Tick the box to confirm."))
        if platforms and platforms == entry.live_on:  # what has not gone out yet must not follow
            platforms = list(Platform)
        corrections.retract(
            kit.room(),
            entry.draft_id,
            typed["reason"],
            kit.who(),
            platforms=platforms,
            story=with_story,
            notice=typed["notice"],
        )

    with st.form("retract", border=False):
        with st.container(horizontal=True):
            for platform in entry.live_on:
                st.checkbox(platform.label, True, key=f"from-{platform}")
            if story:
                st.checkbox(kit.say(story.name), True, key="from-story")
        st.text_input(_("Reason, for the record"), key="reason", autocomplete="off")
        st.text_area(_("Public notice (optional)"), key="notice", height=80)
        st.checkbox(_("Delete the posts. This cannot be undone."), key="certain")
        with st.container(key="take-down"):
            _submit(decision, _("Take it down"), retract)

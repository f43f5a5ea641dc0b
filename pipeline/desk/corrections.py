"""Putting a published post right, or taking it down. The record of it stays."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import Action, DeliveryKind, DeliveryState, Parcel
from core.messages import Message, WartaError, msg
from core.platforms.x_text import split_thread
from core.publishing.parcels import correction_text, x_price
from core.text.typed_values import read_text
from pipeline.drafts import state as draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.publishing.outcomes import Outcomes
from pipeline.store import deliveries, drafts, manual_tasks
from pipeline.store.deliveries import TAKEN_BACK, Approval, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.manual_tasks import ManualTask

MAX_CHARACTERS = 1000


@dataclass(frozen=True)
class Correction:
    text: str
    x_price: float  # US dollars, if it is posted on X


def word_correction(room: Newsroom, error: str, fix: str) -> Correction:
    """The timestamped text, for the editor to read before approving it with `correct`."""
    error = _typed(error, msg("Say what was wrong."))
    fix = _typed(fix, msg("Say what is right."))
    preferences = room.preferences()
    text = correction_text(error, fix, room.now(), preferences)
    parts = split_thread(text, premium=preferences.x_premium)
    return Correction(text, x_price(Parcel(parts=parts), preferences))


def correct(room: Newsroom, draft_id: int, text: str, by: str) -> None:
    """Approves `text`: a reply on X, and a task for Instagram. A second press adds nothing."""
    text = _typed(text, msg("Say what was wrong."), limit=3 * MAX_CHARACTERS)
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        for post in _live(session, draft, list(Platform)):
            if post.retracted_by:
                continue
            first = post.progress.post_ids[0]
            if post.platform is Platform.X and first and not post.to_outbox:
                _post_on_x(room, session, draft, post, text, by, reply_to=first)
                continue
            instruction = msg(
                "Add this correction to the post in the {platform} app. If the card is wrong, take"
                " the post down, mend the card and approve it again.",
                platform=post.platform.label,
            )
            _ask_for(room, session, post, instruction, text, by)
        for post in deliveries.current(session, draft_id):
            if not post.live and Action.CANCEL in post.actions:  # it may hold the same mistake
                reason = msg("The story was corrected. Check this post, then approve it again.")
                post.move(DeliveryState.CANCELLED, room.now(), reason)
        draft_state.refresh(room, session, draft)


def retract(
    room: Newsroom,
    draft_id: int,
    reason: str,
    by: str,
    *,
    platforms: Collection[Platform] = tuple(Platform),
    notice: str = "",
) -> None:
    """Deletes the whole thread with its corrections, and cancels what has not gone out.

    `notice`, if given, is approved for posting in its place.
    """
    reason = _typed(reason, msg("Say why it is being taken down."))
    notice = notice.strip() and _typed(notice, msg("Write the notice, or leave it empty."))
    with room.db.write() as session:
        draft, now = drafts.get(session, draft_id, lock=True), room.now()
        posts = _live(session, draft, platforms)
        for delivery in deliveries.of_draft(session, draft_id):
            if delivery.platform not in platforms or delivery.kind is DeliveryKind.TAKEDOWN_NOTICE:
                continue
            if delivery.state in (DeliveryState.SENDING, DeliveryState.UNKNOWN):
                raise WartaError(
                    msg(
                        "It is not yet known what is on {platform}. Settle that first.",
                        platform=delivery.platform.label,
                    )
                )
            if delivery.live:
                state = DeliveryState.FAILED if delivery.partly_posted else DeliveryState.POSTED
                delivery.move(state, now, msg("It is being taken down."))
                delivery.retracted_by, delivery.retraction_reason = by, reason
                delivery.setbacks = 0
                dispatch.wake(room, session, delivery, now)
            elif delivery.state not in TAKEN_BACK:
                delivery.move(DeliveryState.CANCELLED, now, msg("The story was taken down."))
        for post in posts if notice else ():
            if post.platform is Platform.X and not post.to_outbox:
                _post_on_x(room, session, draft, post, notice, by, reply_to=None)
            else:
                name = post.platform.label
                instruction = msg("Post this notice in the {platform} app.", platform=name)
                _ask_for(room, session, post, instruction, notice, by)
        draft_state.refresh(room, session, draft)


def finish_task(room: Newsroom, task_id: int, by: str) -> None:
    """The editor has done it by hand. A post that they have deleted now counts as taken down."""
    with room.db.write() as session:
        task = session.get(ManualTask, task_id)
        if task is None:
            raise WartaError(msg("There is no task {id}.", id=task_id))
        draft = drafts.get(session, task.draft_id, lock=True)
        session.refresh(task)
        if task.done_at:
            return
        task.done_by, task.done_at = by, room.now()
        if task.deletes:
            Outcomes(room, session, draft, session.get_one(Delivery, task.deletes)).retracted(by)
            draft_state.refresh(room, session, draft)


def _live(session: Session, draft: Draft, platforms: Collection[Platform]) -> list[Delivery]:
    live = [d for d in deliveries.current(session, draft.id) if d.live and d.platform in platforms]
    if not live:
        raise WartaError(msg("Nothing of this draft is live there."))
    return live


def _post_on_x(
    room: Newsroom,
    session: Session,
    draft: Draft,
    post: Delivery,
    text: str,
    by: str,
    *,
    reply_to: str | None,
) -> None:
    kind = DeliveryKind.CORRECTION if reply_to else DeliveryKind.TAKEDOWN_NOTICE
    parts = split_thread(text, premium=room.preferences().x_premium)
    parcel = Parcel(parts=parts, reply_to=reply_to)
    earlier = (d for d in deliveries.of_draft(session, draft.id) if d.id > post.id)
    if any(d.parcel == parcel and d.state is not DeliveryState.CANCELLED for d in earlier):
        return
    approval = Approval(
        draft_id=draft.id, revision=draft.revision, approver=by, created_at=room.now()
    )
    delivery = dispatch.add(session, draft, approval, Platform.X, parcel, kind=kind)
    dispatch.release(room, session, delivery)


def _ask_for(
    room: Newsroom, session: Session, post: Delivery, instruction: Message, text: str, by: str
) -> None:
    earlier = (
        t for t in manual_tasks.of_draft(session, post.draft_id) if t.created_at >= post.created_at
    )
    if any((task.platform, task.text) == (post.platform, text) for task in earlier):
        return
    task = ManualTask(
        draft_id=post.draft_id,
        platform=post.platform,
        instruction=instruction,
        text=text,
        post_url=post.post_url,
        created_by=by,
        created_at=room.now(),
    )
    session.add(task)


def _typed(text: str, if_empty: Message, limit: int = MAX_CHARACTERS) -> str:
    if not (text := read_text(text, limit).strip()):
        raise WartaError(if_empty)
    return text

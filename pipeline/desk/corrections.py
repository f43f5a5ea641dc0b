"""Putting a published post right, or taking it down. The record of it stays."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import (
    FROM_REVIEW,
    Action,
    DeliveryKind,
    DeliveryState,
    DueCorrection,
    EventKind,
    Parcel,
    TaskKind,
)
from core.messages import Message, WartaError, msg
from core.platforms.table import RULES
from core.publishing.parcels import correction_text
from core.publishing.reconciliation import reopened
from core.text.typed_values import read_text
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch, takedowns
from pipeline.publishing.amendments import Amendments
from pipeline.publishing.outcomes import Outcomes
from pipeline.store import deliveries, drafts
from pipeline.store.delivery_tables import TAKEN_BACK, WHY_CORRECTED, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.manual_tasks import ManualTask

MAX_CHARACTERS = 1000
# It may be on the account without Warta knowing.
_PERHAPS_LIVE = (DeliveryState.SENDING, DeliveryState.UNKNOWN, DeliveryState.OUTBOX)
_NOTHING_LIVE = msg("Nothing of this draft is live there.")
_DONE_BY_HAND = {
    TaskKind.CORRECTION: EventKind.CORRECTED,
    TaskKind.NOTICE: EventKind.NOTICE_POSTED,
}


@dataclass(frozen=True)
class Correction:
    text: str
    prices: dict[Platform, float]  # US dollars, where it is posted as a reply


def word_correction(room: Newsroom, error: str, fix: str) -> Correction:
    """The timestamped text, for the editor to read before approving it with `correct`."""
    error = _typed(error, msg("Say what was wrong."))
    fix = _typed(fix, msg("Say what is right."))
    preferences = room.preferences()
    text = correction_text(error, fix, room.now(), preferences)
    replies = {p: Parcel(parts=RULES[p].split(text, preferences)) for p in Platform}
    return Correction(text, {p: RULES[p].price(replies[p], preferences) for p in Platform})


def correct(room: Newsroom, draft_id: int, text: str, by: str) -> list[Platform]:
    """Approves `text`: a reply on X, and a task for Instagram. A second press adds nothing.

    Returns the platforms that it passed over, because the post there is being taken down.
    """
    text = _typed(text, msg("Say what was wrong."), limit=3 * MAX_CHARACTERS)
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if not (live := [post for post in deliveries.current(session, draft_id) if post.live]):
            raise WartaError(_NOTHING_LIVE)
        if all(post.being_taken_down for post in live):
            raise WartaError(msg("This story is being taken down, so it cannot be corrected."))
        for post in deliveries.current_with_story(session, draft_id):
            if not post.live:
                _stop_uncorrected(room, session, draft, post, DueCorrection(text=text, by=by))
            elif not post.being_taken_down:
                made = Amendments(room, session, draft, post).correction(text, by)
                if made:
                    post.log(EventKind.CORRECTION_APPROVED, room.now(), by, text=text)
                    post.before_mark = None  # undoing the mark would send the mistake
                if isinstance(made, Delivery):
                    dispatch.release(room, session, made)
        draft_state.refresh(room, session, draft)
        return [post.platform for post in live if post.being_taken_down]


def retract(
    room: Newsroom,
    draft_id: int,
    reason: str,
    by: str,
    *,
    platforms: Collection[Platform] = tuple(Platform),
    story: bool | None = None,
    notice: str = "",
) -> None:
    """Deletes the whole thread with its corrections, and cancels what has not gone out.

    `story` says whether a live Instagram Story goes too; unless it is given, that goes with the
    feed post. `notice`, if given, is approved for posting in its place.
    """
    reason = _typed(reason, msg("Say why it is being taken down."))
    notice = notice.strip() and _typed(notice, msg("Write the notice, or leave it empty."))
    with room.db.write() as session:
        draft, now = drafts.get(session, draft_id, lock=True), room.now()
        every = deliveries.of_draft(session, draft_id)
        chosen = [d for d in every if _is_chosen(d, platforms, story) and not d.has_lapsed(now)]
        if not any(d.live and d.kind in FROM_REVIEW for d in chosen):
            raise WartaError(_NOTHING_LIVE)
        posts = [d for d in chosen if d.live and d.kind is DeliveryKind.POST]
        for delivery in chosen:
            if delivery.state in (DeliveryState.SENDING, DeliveryState.UNKNOWN):
                raise WartaError(
                    msg(
                        "It is not yet known what is on {platform}. Settle that first.",
                        platform=delivery.destination,
                    )
                )
            if delivery.live:
                takedowns.ask(room, session, delivery, by, reason)
                continue
            if delivery.state not in TAKEN_BACK:
                why = msg("The story was taken down.")
                delivery.move(DeliveryState.CANCELLED, now, why, by=by)
            delivery.dropped = True
        for post in posts if notice else ():
            made = Amendments(room, session, draft, post).notice(notice, by)
            if isinstance(made, Delivery):
                dispatch.release(room, session, made)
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
        post = session.get_one(Delivery, task.delivery_id)
        if task.kind is TaskKind.DELETION:
            takedowns.finish(session, post, room.now(), by)
        else:
            post.log(_DONE_BY_HAND[task.kind], room.now(), by, text=task.text)
        draft_state.refresh(room, session, draft)


def _is_chosen(delivery: Delivery, platforms: Collection[Platform], story: bool | None) -> bool:
    """A Story that has not gone out never follows a feed post that was taken down."""
    with_platform = delivery.platform in platforms
    if delivery.kind is DeliveryKind.STORY and story is not None:
        return story or (with_platform and not delivery.frozen)
    return with_platform and delivery.kind is not DeliveryKind.TAKEDOWN_NOTICE


def _stop_uncorrected(
    room: Newsroom, session: Session, draft: Draft, post: Delivery, correction: DueCorrection
) -> None:
    """A post that is not known to be live may hold the same mistake, so Warta sends it no more."""
    earlier, now = post.corrections_due or (), room.now()
    if post.doubt and post.sending_at and Action.RESCHEDULE in post.actions:
        Outcomes(room, session, draft, post).check(reopened(post.doubt))  # an earlier try's
        dispatch.wake(room, session, post, now)
    if post.state in _PERHAPS_LIVE:
        if all(each.text != correction.text for each in earlier):
            post.log(EventKind.CORRECTION_APPROVED, now, correction.by, text=correction.text)
            post.corrections_due = (*earlier, correction)
        if post.state is DeliveryState.OUTBOX:
            post.error = msg("The story was corrected. This text may hold the same mistake.")
        else:
            post.withdrawn = True
    elif Action.CANCEL in post.actions:
        post.move(DeliveryState.CANCELLED, now, WHY_CORRECTED, by=correction.by)
        post.corrections_due = (*earlier, correction)  # an earlier try may yet prove to have landed


def _typed(text: str, if_empty: Message, limit: int = MAX_CHARACTERS) -> str:
    if not (text := read_text(text, limit).strip()):
        raise WartaError(if_empty)
    return text

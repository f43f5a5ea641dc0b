"""An editor's decisions about one delivery. `DeliveryView.actions` says which are open.

`seen` is the delivery's standing on the page where the editor decided.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

import structlog
from sqlalchemy.orm import Session

from core.contracts.publishing import (
    FROM_REVIEW,
    Action,
    BeforeMark,
    DeliveryState,
    EventKind,
    Standing,
)
from core.messages import WartaError, msg
from core.publishing.links import read_link
from core.publishing.timing import due_time
from pipeline.accounts import account_status
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch, takedowns
from pipeline.publishing.outcomes import Outcomes
from pipeline.store import deliveries
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

log = structlog.get_logger()


def send(room: Newsroom, delivery_id: int, by: str, *, seen: Standing | None = None) -> None:
    """Retry, send now, or "send it". Only what is missing goes out."""
    with _deciding(room, delivery_id, Action.SEND, by, seen) as (session, _, delivery):
        _release(room, session, delivery, None, by)


def reschedule(
    room: Newsroom,
    delivery_id: int,
    when: datetime,
    by: str,
    also: Collection[int] = (),
    *,
    seen: Standing | None = None,
) -> None:
    """Moves it with those in `also`, or moves none. A `when` with no zone is the outlet's time."""
    due_at = due_time(when, room.now(), room.preferences().zone)
    with _deciding(room, delivery_id, Action.RESCHEDULE, by, seen) as (session, draft, delivery):
        others = [d for d in deliveries.of_draft(session, draft.id) if d.id in also]
        for each in (delivery, *others):
            _require(each, Action.RESCHEDULE)
            _release(room, session, each, due_at, by)


def cancel(room: Newsroom, delivery_id: int, by: str, *, seen: Standing | None = None) -> None:
    """Half a thread stays on record as failed, and can still be finished or taken down."""
    with _deciding(room, delivery_id, Action.CANCEL, by, seen) as (_, _, delivery):
        _drop(delivery, room.now(), by)


def leave_out(room: Newsroom, delivery_id: int, by: str, *, seen: Standing | None = None) -> None:
    """The story is complete without this post, which an edit or a correction had cancelled."""
    with _deciding(room, delivery_id, Action.LEAVE_OUT, by, seen) as (_, _, delivery):
        _drop(delivery, room.now(), by)


def mark_live(
    room: Newsroom, delivery_id: int, by: str, link: str = "", *, seen: Standing | None = None
) -> None:
    """For a doubt, the part in doubt is live. Otherwise all of it was posted by hand.

    The link is optional, except where a thread must carry on from that post.
    """
    with _deciding(room, delivery_id, Action.MARK_LIVE, by, seen) as (session, draft, delivery):
        url, post_id = read_link(delivery.platform, delivery.kind, link)
        missing = len(delivery.parcel.parts) - delivery.parts_posted
        # A doubt that a restore raised is about the whole post, and has no request behind it.
        one_part = delivery.state is DeliveryState.UNKNOWN and delivery.sending_at is not None
        if one_part and missing > 1 and post_id is None:
            raise WartaError(msg("Paste the post's link, so that the thread can carry on from it."))
        if post_id and post_id in delivery.progress.post_ids:
            raise WartaError(
                msg("That is an earlier post of the thread. Paste the next one's link.")
            )
        unlinked = [] if one_part else [None] * (missing - 1)
        ids = [*delivery.progress.post_ids, post_id, *unlinked]
        before = None if delivery.corrections_due else _as_it_stands(draft, delivery)
        if not one_part:
            delivery.refund_if_unsent()
        progress = delivery.progress.model_copy(update={"post_ids": ids})
        Outcomes(room, session, draft, delivery).posted(progress, delivery.post_url or url, by=by)
        delivery.marked_by, delivery.before_mark = by, before
        if delivery.partly_posted:
            dispatch.release(room, session, delivery)


def unmark(room: Newsroom, delivery_id: int, by: str, *, seen: Standing | None = None) -> None:
    """Puts it back as it was before the mark. One whose time has passed meanwhile is held."""
    with _deciding(room, delivery_id, Action.UNMARK, by, seen) as (session, draft, delivery):
        before, now = delivery.before_mark, room.now()
        assert before is not None
        delivery.log(EventKind.UNMARKED, now, by)
        delivery.progress, delivery.post_url = before.progress, before.post_url
        delivery.marked_by = delivery.before_mark = None
        delivery.doubt = before.doubt
        # The mark kept it from being withdrawn by edits, as an unsent post would have been.
        edited = draft.revision != before.revision and not delivery.live
        delivery.withdrawn = before.withdrawn or edited
        delivery.place(before.state, now, before.error)
        if before.state is DeliveryState.UNKNOWN:
            if delivery.sending_at:
                dispatch.wake(room, session, delivery, now)
        elif delivery.withdrawn:
            delivery.move(DeliveryState.CANCELLED, now, delivery.why_withdrawn)
        elif before.state is DeliveryState.SCHEDULED and delivery.due_at > now:
            dispatch.release(room, session, delivery, delivery.due_at)
        elif before.state is DeliveryState.SCHEDULED:
            late = msg("Its time passed while it was marked as posted.")
            delivery.move(DeliveryState.HELD, now, late)
        if delivery.state is DeliveryState.HELD:
            # Lifting a hold accepts all news up to `changed_at`, and this one has shown none.
            delivery.changed_at = delivery.decided_at


def delete_again(
    room: Newsroom, delivery_id: int, by: str, *, seen: Standing | None = None
) -> None:
    """Retries a takedown that the platform refused."""
    with _deciding(room, delivery_id, Action.DELETE_AGAIN, by, seen) as (session, _, delivery):
        takedowns.ask(room, session, delivery, by)


@contextmanager
def _deciding(
    room: Newsroom, delivery_id: int, action: Action, by: str, seen: Standing | None
) -> Iterator[tuple[Session, Draft, Delivery]]:
    with room.db.write() as session:
        draft, delivery = deliveries.locked(session, delivery_id)
        _require(delivery, action, seen)
        if _is_replaced(session, delivery):
            raise _moved_on(delivery)
        yield session, draft, delivery
        draft_state.refresh(room, session, draft)
    log.info("delivery decided", run_id=draft.run_id, delivery=delivery_id, action=action, by=by)


def _require(delivery: Delivery, action: Action, seen: Standing | None = None) -> None:
    """A tap on "Send now" must not answer a doubt, or lift a hold, that arose after the page was
    drawn. Cancelling is safe in any state but a doubt, where it would hide a live post.
    """
    standing = Standing(state=delivery.state, parts_posted=delivery.parts_posted)
    moved_on = seen not in (None, standing)
    harmless = action is Action.CANCEL and delivery.state is not DeliveryState.UNKNOWN
    if action not in delivery.actions or (moved_on and not harmless):
        raise _moved_on(delivery)


def _is_replaced(session: Session, delivery: Delivery) -> bool:
    """A later approval has taken its place, so a decision about it would change nothing."""
    if delivery.kind not in FROM_REVIEW or delivery.parts_posted:
        return False
    return delivery not in deliveries.current_with_story(session, delivery.draft_id)


def _moved_on(delivery: Delivery) -> WartaError:
    return WartaError(
        msg(
            "The post on {platform} has moved on, so that is no longer possible. Look at"
            " its state again.",
            platform=delivery.destination,
        )
    )


def _drop(delivery: Delivery, now: datetime, by: str) -> None:
    delivery.log(EventKind.CANCELLED, now, by)
    state = DeliveryState.FAILED if delivery.live else DeliveryState.CANCELLED
    delivery.place(state, now, msg("{name} cancelled it.", name=by))
    delivery.dropped = True


def _as_it_stands(draft: Draft, delivery: Delivery) -> BeforeMark:
    return BeforeMark(
        state=delivery.state,
        revision=draft.revision,
        error=delivery.error,
        progress=delivery.progress,
        post_url=delivery.post_url,
        doubt=delivery.doubt,
        withdrawn=delivery.withdrawn,
    )


def _release(
    room: Newsroom, session: Session, delivery: Delivery, when: datetime | None, by: str
) -> None:
    if delivery.withdrawn:  # it is not live, and no approval stands: back to Review
        reason = msg("No approval stands for this version. Approve it on Review.")
        delivery.move(DeliveryState.CANCELLED, room.now(), reason)
        return
    if not delivery.to_outbox and (problem := account_status.problem(room, delivery.platform)):
        raise WartaError(problem)
    dispatch.release(room, session, delivery, when, by=by)

"""An editor's decisions about one delivery. `DeliveryView.actions` says which are open."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import structlog
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import Action, DeliveryState
from core.messages import WartaError, msg
from core.publishing.timing import due_time
from pipeline.accounts import status as accounts
from pipeline.drafts import state as draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.publishing.outcomes import Outcomes
from pipeline.store import deliveries
from pipeline.store.deliveries import Delivery
from pipeline.store.drafts import Draft

log = structlog.get_logger()

_ADDRESS = {
    Platform.X: r"(?:x|twitter)\.com/(?:\w+|i/web)/status/(?P<id>[0-9]{1,19})",
    Platform.INSTAGRAM: r"instagram\.com/(?:[\w.]+/)?(?:p|reel)/[\w-]+",
}


def send(room: Newsroom, delivery_id: int, by: str) -> None:
    """Retry, send now, or "send it". Only what is missing goes out."""
    with _deciding(room, delivery_id, Action.SEND, by) as (session, _, delivery):
        _release(room, session, delivery, None)


def reschedule(room: Newsroom, delivery_id: int, when: datetime, by: str) -> None:
    """A `when` with no zone is the outlet's time."""
    with _deciding(room, delivery_id, Action.RESCHEDULE, by) as (session, _, delivery):
        _release(room, session, delivery, due_time(when, room.now(), room.preferences().zone))


def cancel(room: Newsroom, delivery_id: int, by: str) -> None:
    """Half a thread stays on record as failed, to be finished or taken down."""
    with _deciding(room, delivery_id, Action.CANCEL, by) as (_, _, delivery):
        state = DeliveryState.FAILED if delivery.live else DeliveryState.CANCELLED
        delivery.move(state, room.now(), msg("{name} cancelled it.", name=by))


def mark_live(room: Newsroom, delivery_id: int, by: str, link: str = "") -> None:
    """For a doubt, the part in doubt is live. Otherwise all of it was posted by hand.

    The link is optional, except where a thread must carry on from that post.
    """
    with _deciding(room, delivery_id, Action.MARK_LIVE, by) as (session, draft, delivery):
        url, post_id = _read_link(delivery.platform, link)
        missing = len(delivery.parcel.parts) - delivery.parts_posted
        # A doubt that a restore raised is about the whole post, and has no request behind it.
        one_part = delivery.state is DeliveryState.UNKNOWN and delivery.sending_at is not None
        if one_part and missing > 1 and post_id is None:
            raise WartaError(msg("Paste the post's link, so that the thread can carry on from it."))
        if post_id and post_id in delivery.progress.post_ids:
            raise WartaError(
                msg("That is an earlier post of the thread. Paste the next one's link.")
            )
        ids = [*delivery.progress.post_ids, post_id, *[None] * (0 if one_part else missing - 1)]
        if not one_part:
            delivery.move(DeliveryState.CANCELLED, room.now())  # frees what it had reserved
        delivery.marked_by = by
        progress = delivery.progress.model_copy(update={"post_ids": ids})
        Outcomes(room, session, draft, delivery).posted(progress, delivery.post_url or url)
        if delivery.partly_posted:
            dispatch.release(room, session, delivery)


@contextmanager
def _deciding(
    room: Newsroom, delivery_id: int, action: Action, by: str
) -> Iterator[tuple[Session, Draft, Delivery]]:
    with room.db.write() as session:
        draft, delivery = deliveries.locked(session, delivery_id)
        if action not in delivery.actions:
            raise WartaError(
                msg(
                    "The post on {platform} has moved on, so that is no longer possible. Look at"
                    " its state again.",
                    platform=delivery.platform.label,
                )
            )
        yield session, draft, delivery
        draft_state.refresh(room, session, draft)
    log.info("delivery decided", run_id=draft.run_id, delivery=delivery_id, action=action, by=by)


def _release(room: Newsroom, session: Session, delivery: Delivery, when: datetime | None) -> None:
    if delivery.withdrawn:  # it is not live, and no approval stands: back to Review
        reason = msg("No approval stands for this version. Approve it on Review.")
        delivery.move(DeliveryState.CANCELLED, room.now(), reason)
        return
    if not delivery.to_outbox and (problem := accounts.problem(room, delivery.platform)):
        raise WartaError(problem)
    dispatch.release(room, session, delivery, when)


def _read_link(platform: Platform, link: str) -> tuple[str | None, str | None]:
    if not link.strip():
        return None, None
    pattern = rf"(?:https?://)?(?:www\.|mobile\.)?(?P<address>{_ADDRESS[platform]})(?:[/?#]\S*)?"
    found = re.fullmatch(pattern, link.strip(), re.IGNORECASE | re.ASCII)
    if found is None:
        raise WartaError(
            msg(
                "That is not a link to a post on {platform}. Copy it again.",
                platform=platform.label,
            )
        )
    return f"https://{found['address']}", found.groupdict().get("id")

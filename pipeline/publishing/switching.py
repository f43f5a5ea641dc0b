"""Holds a delivery while another account is connected, and lets it go on when its own is back."""

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState
from pipeline.accounts import probes
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import belonging, dispatch
from pipeline.publishing.outcomes import Outcomes
from pipeline.store import deliveries, identities
from pipeline.store.delivery_tables import Delivery


def follow_accounts(room: Newsroom) -> None:
    """A periodic job, since a token in the environment changes with no word to the desk."""
    with room.db.write() as session:
        identities.enrol(session, room.environment)
    for platform in Platform:
        probes.identify(room, platform)
        follow(room, platform)


def follow(room: Newsroom, platform: Platform) -> None:
    """Editors hear of a hold now, and not only when the post is due."""
    with room.db.read() as session:
        misplaced = belonging.misplaced(room, session, platform)
    for delivery_id in misplaced:
        with room.db.write() as session:
            draft, delivery = deliveries.locked(session, delivery_id)
            reason = belonging.obstacle(room, session, delivery)
            if reason is None and delivery.awaits_account:
                _resume(room, session, delivery)
            elif reason and delivery.wake_at and delivery.owner is None:
                Outcomes(room, session, draft, delivery).await_account(reason)
            draft_state.refresh(room, session, draft)


def _resume(room: Newsroom, session: Session, delivery: Delivery) -> None:
    """It keeps its due time, so one that is late by now is held again."""
    now, delivery.awaits_account = room.now(), False
    if delivery.state is DeliveryState.HELD:
        later = delivery.due_at > now
        delivery.move(DeliveryState.SCHEDULED if later else DeliveryState.QUEUED, now)
    elif delivery.state is DeliveryState.UNKNOWN and delivery.doubt:
        delivery.error = delivery.doubt.cause
        if delivery.sending_at is None:  # a restore's doubt, with no request to look for
            return
    dispatch.wake(room, session, delivery, max(now, delivery.due_at))

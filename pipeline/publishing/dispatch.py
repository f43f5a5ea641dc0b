"""Puts deliveries in front of workers. The row says what is due; a workflow is only a nudge."""

import secrets
import time
import uuid
from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.base import UPLOAD_STAGE, Platform
from core.contracts.publishing import DeliveryKind, DeliveryState, EventKind, Parcel, Progress
from core.messages import WartaError
from core.platforms.table import RULES
from core.publishing import uploads
from core.text import search_words
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import belonging
from pipeline.publishing.parcels import price_of
from pipeline.spending import caps
from pipeline.store import deliveries, identities, pause_switch
from pipeline.store.delivery_tables import Approval, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity

NUDGE_SECONDS = 20


def add(
    session: Session,
    draft: Draft,
    approval: Approval,
    platform: Platform,
    parcel: Parcel,
    *,
    kind: DeliveryKind = DeliveryKind.POST,
    account: Identity | None,
) -> Delivery:
    """With no `account` it goes to the outbox. No worker looks at it until it is released."""
    now, to_outbox = approval.created_at, account is None
    if account:
        identities.keep(session, account)
    hosted = RULES[platform].downloads_pictures and not to_outbox
    delivery = Delivery(
        draft_id=draft.id,
        approval=approval,
        platform=platform,
        kind=kind,
        state=DeliveryState.QUEUED,
        parcel=parcel,
        to_outbox=to_outbox,
        credential=account.credential if account else None,
        card_name=secrets.token_urlsafe(24) if hosted else None,
        search_text=search_words.indexed(draft.title, parcel.text),
        progress=Progress(),
        created_at=now,
        decided_at=now,
        due_at=now,
        changed_at=now,
    )
    session.add(delivery)
    session.flush()
    delivery.log(EventKind.APPROVED, now, approval.approver)
    return delivery


def release(
    room: Newsroom,
    session: Session,
    delivery: Delivery,
    when: datetime | None = None,
    *,
    by: str | None = None,
) -> None:
    """A person has said that it should go, now or at `when`. Raises CapReached.

    `by` names them for the history, unless an approval or a mark has just done so.
    """
    now = room.now()
    due_at = max(when or now, now)
    if delivery.awaits_account and (reason := belonging.obstacle(room, session, delivery)):
        raise WartaError(reason)
    if delivery.doubt:  # only an answer to the doubt itself sends without looking first
        waived = delivery.state is DeliveryState.UNKNOWN
        delivery.doubt = delivery.doubt.model_copy(update={"waived": waived})
    rules = RULES[delivery.platform]
    if rules.publishes_container:
        # A container may have expired, or have been published after all, so it is asked first.
        delivery.progress = uploads.to_ask_again(delivery.progress)
    elif delivery.sending_at and not delivery.live:
        delivery.progress = Progress()  # an upload may be what the post was refused for
    if rules.billed_as and not delivery.to_outbox and delivery.charge is None:
        rest = uploads.unprepared(delivery.parcel, delivery.progress)
        price = price_of(room, delivery.platform, rest)
        delivery.charge = caps.reserve(
            room, session, rules.billed_as, price, draft_id=delivery.draft_id
        )
    if delivery.charge and not delivery.live:
        delivery.charge.at = due_at  # so the money stays set aside until the day that it is billed
    # Only a hold has told them of a denial or an event. What they have not seen still holds it.
    if delivery.state is DeliveryState.HELD and not delivery.awaits_account:
        delivery.decided_at = delivery.changed_at
    if delivery.event_at and delivery.event_at <= delivery.decided_at:
        delivery.event_at = None
    if due_at > now:
        delivery.log(EventKind.SCHEDULED, now, by, due_at=due_at)
    elif by:
        delivery.log(EventKind.RELEASED, now, by)
    delivery.move(DeliveryState.SCHEDULED if due_at > now else DeliveryState.QUEUED, now)
    delivery.due_at, delivery.setbacks, delivery.resent = due_at, 0, False
    wake(room, session, delivery, due_at)


def wake(room: Newsroom, session: Session, delivery: Delivery, at: datetime) -> None:
    delivery.wake_at = at
    delay = (at - room.now()).total_seconds()
    _enqueue(room, session, delivery, uuid.uuid4().hex, delay)


def requeue_paused(room: Newsroom) -> None:
    """Once the pause is lifted. Each keeps its due time, so a late one is held again."""
    with room.db.read() as session:
        held = [] if pause_switch.get(session) else deliveries.in_state(session, DeliveryState.HELD)
    for delivery_id in [delivery.id for delivery in held if delivery.held_by_pause]:
        with room.db.write() as session:
            draft, delivery = deliveries.locked(session, delivery_id)
            if delivery.held_by_pause:
                delivery.move(DeliveryState.QUEUED, room.now())
                wake(room, session, delivery, room.now())
                draft_state.refresh(room, session, draft)


def pick_up_deliveries(room: Newsroom) -> None:
    """A periodic job. It finds what is due but whose workflow was lost, failed or is late."""
    requeue_paused(room)
    with room.db.read() as session:
        unattended = deliveries.unattended(session, room.now())
    if not unattended:
        return
    # The key repeats for a while, so a long queue does not fill with nudges for one delivery.
    period = int(time.time() // NUDGE_SECONDS)
    with room.db.write() as session:
        for delivery in unattended:
            _enqueue(room, session, delivery, f"{delivery.turn}-{period}")


def _enqueue(
    room: Newsroom, session: Session, delivery: Delivery, key: str, delay: float = 0
) -> None:
    room.jobs.enqueue(
        session,
        "deliver",
        delivery.id,
        queue=UPLOAD_STAGE[delivery.platform].value,
        key=f"deliver-{delivery.id}-{key}",
        delay_seconds=delay,
    )

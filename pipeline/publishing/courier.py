"""Takes one step of a delivery: decide and commit, make one request, commit what came of it.

Any number of workers may call `advance` for one delivery at any time, and any may die part way.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog
from sqlalchemy.orm import Session

from agents.shared import uploading
from core.contracts.publishing import FROM_REVIEW, DeliveryState, Step, UploadRequest, UploadResult
from core.messages import Message, WartaError, msg
from core.publishing import reconciliation, uploads
from core.publishing.matching import READ_MARGIN, TIME_SLACK
from core.publishing.steps import next_step
from core.publishing.timing import staleness
from pipeline.accounts import account_status, probes
from pipeline.drafts import draft_state
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_hosting, records
from pipeline.platforms.table import EFFECTS
from pipeline.publishing import belonging, dispatch, outbox, story_order
from pipeline.publishing.outcomes import Outcomes
from pipeline.publishing.parcels import price_of
from pipeline.store import blobs, deliveries, pause_switch
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity

log = structlog.get_logger()

# A longer wait goes back to the queue and frees the worker.
SHORT_WAIT = timedelta(seconds=2)
# In time-outs: a step may renew a token and send its request again.
LEASE = 4


@dataclass(frozen=True)
class PendingStep:
    draft_id: int
    credential: str | None  # the one that was found to open the delivery's account
    turn: int
    card_names: list[str]
    request: UploadRequest


def advance(room: Newsroom, delivery_id: int, owner: str) -> float | None:
    """Returns the seconds to wait before calling again, or None when `owner` has no more to do."""
    pending = _begin(room, delivery_id, owner)
    if not isinstance(pending, PendingStep):
        return pending
    result = _perform(room, pending)
    log.info(
        "delivery step",
        delivery=delivery_id,
        platform=pending.request.platform.value,
        step=pending.request.step.value,
        outcome=result.outcome,
        cause=result.error and str(result.error),
    )
    wait = _finish(room, delivery_id, pending, result)
    if result.outcome in ("posted", "unknown"):
        # So that a later token can be matched to it.
        probes.identify(room, pending.request.platform)
    return wait


def _finish(
    room: Newsroom, delivery_id: int, pending: PendingStep, result: UploadResult
) -> float | None:
    with room.db.write() as session:
        draft, delivery = deliveries.locked(session, delivery_id)
        before = _visible(delivery)
        outcomes = Outcomes(room, session, draft, delivery)
        if delivery.turn == pending.turn:
            outcomes.record(pending.request, result)
        elif not outcomes.record_late(pending.request, result):
            return None
        if _visible(delivery) != before:
            draft_state.refresh(room, session, draft)
        return _carry_on(room, session, delivery)


def _connected(room: Newsroom, delivery_id: int) -> Identity | None:
    """A new token may be the same account's, and only the platform can tell."""
    with room.db.read() as session:
        delivery = session.get(Delivery, delivery_id)
    if delivery is None or (delivery.to_outbox and not delivery.live):
        return None
    connected = records.connected(room, delivery.platform)
    if connected and connected.user_id is None and connected.credential != delivery.credential:
        return probes.identify(room, delivery.platform)
    return connected


def _begin(room: Newsroom, delivery_id: int, owner: str) -> PendingStep | float | None:
    connected = _connected(room, delivery_id)
    with room.db.write() as session:
        draft, delivery = deliveries.locked(session, delivery_id)
        now = room.now()
        if delivery.wake_at is None or _in_other_hands(delivery, owner, now):
            return None
        if delivery.wake_at > now:
            early = delivery.wake_at - now
            return early.total_seconds() if early <= SHORT_WAIT else None
        before = _visible(delivery)
        pending = None
        if step := _choose_step(room, session, draft, delivery, connected):
            pending = _take(room, session, delivery, step, owner, connected)
        if _visible(delivery) != before:
            draft_state.refresh(room, session, draft)
        return pending or _carry_on(room, session, delivery)


def _choose_step(
    room: Newsroom, session: Session, draft: Draft, delivery: Delivery, connected: Identity | None
) -> Step | None:
    outcomes = Outcomes(room, session, draft, delivery)
    now = outcomes.now
    if delivery.state is DeliveryState.SENDING:
        outcomes.doubt(msg("Warta was interrupted while it was sending."))
    if reason := belonging.mismatch(session, delivery, connected):
        outcomes.await_account(reason)
        return None
    delivery.awaits_account = False
    if delivery.state is DeliveryState.UNKNOWN:
        return Step.LOOK
    if delivery.retracted_by is not None:
        return Step.DELETE if outcomes.more_to_delete() else None
    if delivery.state is DeliveryState.POSTED:
        return Step.LINK
    if delivery.withdrawn:
        delivery.move(DeliveryState.CANCELLED, now, delivery.why_withdrawn)
        return None
    if delivery.doubt and delivery.sending_at and not delivery.doubt.waived:
        outcomes.check(reconciliation.reopened(delivery.doubt))  # an earlier try is unsettled
        return Step.LOOK
    is_news = delivery.kind in FROM_REVIEW
    change = screening.overtaking(session, draft, delivery.decided_at) if is_news else None
    if reason := staleness(
        now,
        due_at=delivery.due_at,
        late_minutes=room.preferences().late_minutes,
        event_at=delivery.event_at,
        superseded=change.message if change else None,
    ):
        if delivery.error:  # what it was waiting for
            reason = msg("{first} {second}", first=delivery.error, second=reason)
        outcomes.hold(reason)
        return None
    if reason := _new_price(room, delivery):
        outcomes.hold(reason)
        return None
    if pause_switch.get(session):
        outcomes.hold(msg("Publishing is paused."))
        delivery.held_by_pause = True
        return None
    if feed_post := story_order.awaited(session, delivery, now):
        if story_order.is_coming(feed_post, now):
            story_order.wait(delivery, now, outcomes.scale)
        else:
            outcomes.hold(story_order.WHY_HELD)
        return None
    if delivery.to_outbox:
        try:
            outbox.write(room, session, delivery)
            delivery.move(DeliveryState.OUTBOX, now)
        except WartaError as error:
            outcomes.fail(error.message)
        return None
    delivery.state = DeliveryState.QUEUED
    delivery.progress = uploads.without_old(delivery.progress, now)
    return next_step(delivery.platform, delivery.parcel, delivery.progress)


def _new_price(room: Newsroom, delivery: Delivery) -> Message | None:
    """The hold tells the editor the new price, so sending it from there accepts that price."""
    if delivery.price is None or delivery.live or delivery.to_outbox:
        return None
    approved, delivery.price = delivery.price, price_of(room, delivery.platform, delivery.parcel)
    if delivery.price == approved:
        return None
    delivery.refund_if_unsent()
    return msg(
        "It was approved at US${approved}, and would now cost US${price}.",
        approved=f"{approved:.3f}",
        price=f"{delivery.price:.3f}",
    )


def _take(
    room: Newsroom,
    session: Session,
    delivery: Delivery,
    step: Step,
    owner: str,
    connected: Identity | None,
) -> PendingStep | None:
    now, sending_at = room.now(), delivery.sending_at
    delivery.turn += 1
    delivery.owner = owner
    delivery.owned_until = now + LEASE * timedelta(
        seconds=room.environment.platform_timeout_seconds
    )
    if step is Step.PUBLISH:
        not_due_before = now - timedelta(minutes=room.preferences().late_minutes)
        if not deliveries.claim(session, delivery, owner, now, not_due_before):
            return None  # the next call sees why
    taken: frozenset[str] = frozenset()
    read_from, has_twin = None, False
    if sending_at and step in (Step.LOOK, Step.LINK):
        margin = READ_MARGIN * account_status.time_scale(room, delivery.platform)
        read_from = sending_at - max(margin, TIME_SLACK)
        taken = deliveries.post_ids_since(session, delivery.platform, read_from)
        has_twin = deliveries.has_twin(session, delivery, read_from)
    pictures = delivery.parcel.pictures
    to_upload = uploads.missing(delivery.parcel, delivery.progress) if step is Step.UPLOAD else []
    request = UploadRequest(
        platform=delivery.platform,
        kind=delivery.kind,
        step=step,
        parcel=delivery.parcel,
        progress=delivery.progress,
        now=now,
        sending_at=sending_at,
        read_from=read_from,
        taken=taken,
        has_twin=has_twin,
        live_by=delivery.settled_at,
        jpegs={place: blobs.get(session, pictures[place].jpeg) for place in to_upload},
    )
    credential = connected.credential if connected else None
    return PendingStep(delivery.draft_id, credential, delivery.turn, delivery.card_names, request)


def _perform(room: Newsroom, pending: PendingStep) -> UploadResult:
    request = pending.request
    try:
        if request.jpegs and pending.card_names:
            request = request.model_copy(update={"image_urls": _hosted(room, pending)})
        return EFFECTS[request.platform].step(room, request, pending.credential, pending.draft_id)
    except WartaError as error:  # from the account or the card's host, before any request
        return uploading.failure(request, request.progress, error)


def _hosted(room: Newsroom, pending: PendingStep) -> dict[int, str]:
    jpegs = pending.request.jpegs

    def address(place: int) -> str:
        return card_hosting.card_url(room, pending.card_names[place], jpegs[place])

    with ThreadPoolExecutor(len(jpegs), "hosting") as pool:
        return dict(zip(jpegs, pool.map(address, jpegs), strict=True))


def _carry_on(room: Newsroom, session: Session, delivery: Delivery) -> float | None:
    delivery.owner = delivery.owned_until = None
    if delivery.wake_at is None:
        return None
    wait = delivery.wake_at - room.now()
    if wait <= SHORT_WAIT:
        return max(wait.total_seconds(), 0)
    dispatch.wake(room, session, delivery, delivery.wake_at)
    return None


def _in_other_hands(delivery: Delivery, owner: str, now: datetime) -> bool:
    """A workflow that finds its own name was restarted, and need not wait for the lease."""
    if delivery.owner in (None, owner) or delivery.owned_until is None:
        return False
    return delivery.owned_until > now


def _visible(delivery: Delivery) -> tuple[DeliveryState, int, str | None]:
    return delivery.state, delivery.parts_posted, delivery.post_url

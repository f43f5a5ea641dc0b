"""The gate: an editor approves one revision, for now or for later."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import structlog
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState, EventKind, Parcel
from core.contracts.work import UPLOAD_STAGE
from core.messages import Message, WartaError, msg
from core.publishing.events import announced_event
from core.publishing.parcels import x_price
from core.publishing.timing import due_time, next_free_slot
from core.text.hashing import digest
from pipeline.accounts import status as accounts
from pipeline.drafts import blockers
from pipeline.drafts import state as draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.publishing.parcels import goes_to_outbox, parcel_of
from pipeline.spending import caps
from pipeline.store import deliveries, drafts
from pipeline.store.deliveries import TAKEN_BACK, Approval, Delivery
from pipeline.store.drafts import Draft

log = structlog.get_logger()


class StaleApproval(WartaError):
    pass


class Blocked(WartaError):
    def __init__(self, reasons: list[Message]) -> None:
        listed = reasons[0]
        for reason in reasons[1:]:
            listed = msg("{first} {second}", first=listed, second=reason)
        super().__init__(msg("This cannot be approved yet. {reasons}", reasons=listed))


@dataclass(frozen=True)
class Plan:
    """What pressing Approve would do on one platform."""

    platform: Platform
    revision: int
    parcel: Parcel  # where it is already on its way or live, what was approved then
    sends: bool  # False: it is already on its way, live or in the outbox
    to_outbox: bool
    price: float  # US dollars
    problem: Message | None  # of the account or the spending cap; it blocks approval
    event_at: datetime | None  # scheduled for after this, the post would be held


def plan(room: Newsroom, draft_id: int) -> dict[Platform, Plan]:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        latest = {d.platform: d for d in deliveries.current(session, draft_id)}
        return {p: _plan(room, session, draft, p, latest.get(p)) for p in Platform}


def approve(
    room: Newsroom,
    draft_id: int,
    revision: int,
    by: str,
    platforms: Collection[Platform],
    when: datetime | None = None,
) -> list[Platform]:
    """Returns the platforms that it set going, so none for a second press.

    A `when` with no zone is the outlet's time.
    """
    if not platforms:
        raise WartaError(msg("Choose at least one platform."))
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if revision != draft.revision:
            raise StaleApproval(
                msg(
                    "The draft is at revision {current}, not {revision}. Look at it again.",
                    current=draft.revision,
                    revision=revision,
                )
            )
        latest = {d.platform: d for d in deliveries.current(session, draft_id)}
        plans = [_plan(room, session, draft, p, latest.get(p)) for p in Platform if p in platforms]
        for done in (each for each in plans if not each.sends):
            stage, parcel = UPLOAD_STAGE[done.platform], digest(done.parcel)
            log.info(
                "guard fired", run_id=draft.run_id, stage=stage, hash=parcel, cause="already done"
            )
        if not (plans := [each for each in plans if each.sends]):
            return []
        now = room.now()
        due_at = due_time(when, now, room.preferences().zone)
        # Half a thread is finished as it was approved: its text cannot be changed any more.
        begun = {platform for platform, delivery in latest.items() if delivery.live}
        fresh = [each.platform for each in plans if each.platform not in begun]
        reasons = [blocker.message for blocker in blockers.blockers(room, session, draft, fresh)]
        if reasons := reasons + [each.problem for each in plans if each.problem]:
            raise Blocked(reasons)
        approval = Approval(draft_id=draft_id, revision=revision, approver=by, created_at=now)
        session.add(approval)
        for each in plans:
            delivery = latest.get(each.platform)
            if delivery is None or not delivery.live:
                delivery = _replace(session, draft, approval, each, delivery)
            else:
                delivery.log(EventKind.APPROVED, now, by)
            dispatch.release(room, session, delivery, due_at)
        draft.reviewer_note = None
        draft_state.refresh(room, session, draft)
    log.info("approved", run_id=draft.run_id, draft_id=draft_id, revision=revision, by=by)
    return [each.platform for each in plans]


def next_slot(room: Newsroom) -> datetime:
    """The first of the outlet's posting times that no scheduled post has taken."""
    preferences = room.preferences()
    with room.db.read() as session:
        taken = {d.due_at for d in deliveries.in_state(session, DeliveryState.SCHEDULED)}
    return next_free_slot(room.now(), preferences.slots, preferences.zone, taken)


def settled(room: Newsroom, draft_id: int) -> bool:
    """Each delivery is over, needs a person, or is scheduled for later."""
    with room.db.read() as session:
        return not any(d.under_way(room.now()) for d in deliveries.of_draft(session, draft_id))


def _plan(
    room: Newsroom, session: Session, draft: Draft, platform: Platform, latest: Delivery | None
) -> Plan:
    to_outbox = goes_to_outbox(room, draft, platform)
    sends = latest is None or _open_to_approval(latest, to_outbox)
    if latest and (latest.live or not sends):
        parcel, to_outbox = latest.parcel, latest.to_outbox
    else:
        parcel = parcel_of(room, session, draft, platform)
    preferences = room.preferences()
    price = x_price(parcel, preferences) if platform is Platform.X and not to_outbox else 0
    problem = None
    if latest and latest.state is DeliveryState.RETRACTED and not _edited_since(draft, latest):
        problem = msg(
            "This version was taken down from {platform}. Edit it before it goes out again.",
            platform=platform.label,
        )
    elif sends and not to_outbox:
        unpaid = 0 if latest and latest.charge_id else price
        problem = accounts.problem(room, platform) or caps.refusal(room, session, unpaid)
    event_at = announced_event(parcel.text, room.now(), preferences.zone)
    return Plan(platform, draft.revision, parcel, sends, to_outbox, price, problem, event_at)


def _open_to_approval(latest: Delivery, to_outbox: bool) -> bool:
    if latest.state is DeliveryState.OUTBOX:
        return not to_outbox  # an account has been connected since
    if latest.live and latest.retracted_by:
        return False
    return latest.state in (DeliveryState.FAILED, DeliveryState.HELD, *TAKEN_BACK)


def _edited_since(draft: Draft, delivery: Delivery) -> bool:
    return draft.revision != delivery.approval.revision


def _replace(
    session: Session, draft: Draft, approval: Approval, plan: Plan, earlier: Delivery | None
) -> Delivery:
    if earlier and earlier.state not in TAKEN_BACK:
        earlier.move(DeliveryState.CANCELLED, approval.created_at, msg("It was approved again."))
        session.flush()
    delivery = dispatch.add(
        session, draft, approval, plan.platform, plan.parcel, to_outbox=plan.to_outbox
    )
    delivery.event_at = plan.event_at
    if earlier and not earlier.parts_posted and earlier.parcel == plan.parcel:
        # If the earlier try turns out to have landed, this one can still recognise it.
        delivery.sending_at, delivery.progress = earlier.sending_at, earlier.progress
    return delivery

"""The gate: an editor approves one revision, for now or for later."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

import structlog
from sqlalchemy.orm import Session

from core.contracts.base import UPLOAD_STAGE, Platform
from core.contracts.publishing import DeliveryKind, DeliveryState, EventKind, Parcel
from core.messages import Message, WartaError, msg
from core.publishing.events import announced_event
from core.publishing.timing import due_time, next_free_slot
from core.text.hashing import digest
from pipeline.accounts import account_status
from pipeline.drafts import blockers, draft_state, fact_checks
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.publishing import belonging, dispatch
from pipeline.publishing.outcomes import Outcomes
from pipeline.publishing.parcels import parcel_of, price_of
from pipeline.spending import caps
from pipeline.store import deliveries, drafts
from pipeline.store.delivery_tables import TAKEN_BACK, Approval, Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity
from pipeline.store.reviews import Override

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
    account: Identity | None  # None for the outbox, and where the desk's token is missing
    price: float  # US dollars
    problem: Message | None  # of the account or the spending cap; it blocks approval
    event_at: datetime | None  # scheduled for after this, the post would be held

    @property
    def fingerprint(self) -> str:
        """Of all that Review shows of it: text, link, picture, price and where it goes."""
        return digest(
            self.parcel, self.price, self.to_outbox, self.account and self.account.credential
        )

    @property
    def account_name(self) -> str | Message:
        return identity.name_of(self.account)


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
    *,
    shown: Mapping[Platform, str] | None = None,
    outbox: bool = False,
    unchecked: bool = False,
) -> list[Platform]:
    """Returns the platforms that it set going, so none for a second press.

    A `when` with no zone is the outlet's time. `shown` has the fingerprint of each plan that the
    editor saw, where there was a preview. `outbox` writes files even if there is an account.
    `unchecked` confirms the facts that the model could not check.
    """
    if not platforms:
        raise WartaError(msg("Choose at least one platform."))
    fact_checks.settle(room, draft_id, revision)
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
        chosen = [platform for platform in Platform if platform in platforms]
        plans = [_plan(room, session, draft, p, latest.get(p), outbox=outbox) for p in chosen]
        for done in (each for each in plans if not each.sends):
            stage, parcel = UPLOAD_STAGE[done.platform], digest(done.parcel)
            log.info(
                "guard fired", run_id=draft.run_id, stage=stage, hash=parcel, cause="already done"
            )
        if not (plans := [each for each in plans if each.sends]):
            return []
        if shown is not None and any(shown.get(p.platform) != p.fingerprint for p in plans):
            raise StaleApproval(
                msg("The post, its price or its account has changed. Look at it again.")
            )
        now = room.now()
        due_at = due_time(when, now, room.preferences().zone)
        # Half a thread is finished as it was approved: its text cannot be changed any more.
        begun = {platform for platform, delivery in latest.items() if delivery.live}
        fresh = [each.platform for each in plans if each.platform not in begun]
        if unchecked:
            key = blockers.UNCHECKED
            session.merge(Override(draft_id=draft_id, revision=revision, key=key, by=by, at=now))
        found = blockers.review(room, session, draft, fresh, by)
        reasons = [each.message for each in found if each.overridden_by is None]
        if reasons := reasons + [each.problem for each in plans if each.problem]:
            raise Blocked(reasons)
        approval = Approval(draft_id=draft_id, revision=revision, approver=by, created_at=now)
        session.add(approval)
        for each in plans:
            delivery = latest.get(each.platform)
            if delivery and delivery.live:
                delivery.log(EventKind.APPROVED, now, by)
                dispatch.release(room, session, delivery, due_at)
            else:
                _start(room, session, draft, approval, each, due_at)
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
    room: Newsroom,
    session: Session,
    draft: Draft,
    platform: Platform,
    latest: Delivery | None,
    *,
    outbox: bool = False,
) -> Plan:
    account, missing = identity.current(room, session, platform), None
    if outbox or draft.sample:
        account = None
    elif account is None:
        missing = identity.missing(room, session, platform)
    to_outbox = account is None and missing is None
    sends = latest is None or _open_to_approval(latest, to_outbox)
    if latest and (latest.live or not sends):
        parcel, to_outbox = latest.parcel, latest.to_outbox
        account = belonging.account_of(session, latest)
    else:
        parcel = parcel_of(room, session, draft, platform)
    price = 0 if to_outbox else price_of(room, platform, parcel)
    problem = None
    if latest and latest.state is DeliveryState.RETRACTED and not _edited_since(draft, latest):
        problem = msg(
            "This version was taken down from {platform}. Edit it before it goes out again.",
            platform=platform.label,
        )
    elif sends and latest and latest.live and (away := belonging.obstacle(room, session, latest)):
        problem = away
    elif sends and not to_outbox:
        unpaid = 0 if latest and latest.charge_id else price
        problem = (
            missing or account_status.problem(room, platform) or caps.refusal(room, session, unpaid)
        )
    event_at = announced_event(parcel.text, room.now(), room.preferences().zone)
    return Plan(
        platform, draft.revision, parcel, sends, to_outbox, account, price, problem, event_at
    )


def _open_to_approval(latest: Delivery, to_outbox: bool) -> bool:
    if latest.state is DeliveryState.OUTBOX:
        return not to_outbox  # an account has been connected since
    if latest.live and latest.retracted_by:
        return False
    return latest.state in (DeliveryState.FAILED, DeliveryState.HELD, *TAKEN_BACK)


def _edited_since(draft: Draft, delivery: Delivery) -> bool:
    return draft.revision != delivery.approval.revision


def _start(
    room: Newsroom,
    session: Session,
    draft: Draft,
    approval: Approval,
    plan: Plan,
    due_at: datetime | None,
) -> None:
    tries = [
        each
        for each in deliveries.of_draft(session, draft.id)
        if each.platform is plan.platform and each.kind is DeliveryKind.POST
    ]
    if tries and tries[-1].state not in TAKEN_BACK:
        tries[-1].move(DeliveryState.CANCELLED, approval.created_at, msg("It was approved again."))
        session.flush()
    delivery = dispatch.add(
        session, draft, approval, plan.platform, plan.parcel, account=plan.account
    )
    delivery.event_at, delivery.price = plan.event_at, plan.price
    # An upload, like a request in doubt, belongs to the account that it was made for.
    earlier = next(
        (t for t in reversed(tries) if belonging.belongs(session, t, plan.account)), None
    )
    if earlier and not earlier.parts_posted and earlier.parcel == plan.parcel:
        # If the earlier try turns out to have landed, this one can still recognise it.
        delivery.sending_at, delivery.progress = earlier.sending_at, earlier.progress
        delivery.doubt = earlier.doubt
    dispatch.release(room, session, delivery, due_at)
    # Warta looks only for this text on this account, so any other doubt is put to a person.
    unsure = next((t for t in (earlier, *tries[-1:]) if t and t.doubt and t.sending_at), None)
    if unsure and not (unsure is earlier and delivery.doubt):
        Outcomes(room, session, draft, delivery).hold(
            msg(
                "An earlier try may have been posted, and can take ten minutes to show. Look at"
                " {own} before you send this one.",
                own=identity.name_of(belonging.account_of(session, unsure)),
            )
        )

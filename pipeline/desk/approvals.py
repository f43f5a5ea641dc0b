"""The gate: an editor approves one revision, for now or for later."""

from collections.abc import Collection, Mapping
from datetime import datetime

import structlog
from sqlalchemy.orm import Session

from core.contracts.base import UPLOAD_STAGE, Platform
from core.contracts.publishing import DeliveryKind, DeliveryState, EventKind
from core.messages import Message, WartaError, msg
from core.publishing import instagram_story
from core.publishing.timing import due_time, next_free_slot
from core.text.hashing import digest
from pipeline.drafts import blockers, draft_state, fact_checks
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.publishing import belonging, dispatch, plans
from pipeline.publishing.outcomes import Outcomes
from pipeline.publishing.plans import Plan
from pipeline.store import blobs, deliveries, drafts
from pipeline.store.delivery_tables import TAKEN_BACK, Approval
from pipeline.store.drafts import Draft
from pipeline.store.reviews import Override

__all__ = [
    "Blocked",
    "Plan",
    "StaleApproval",
    "approve",
    "next_slot",
    "plan",
    "settled",
    "story_plan",
]

log = structlog.get_logger()


class StaleApproval(WartaError):
    pass


class Blocked(WartaError):
    def __init__(self, reasons: list[Message]) -> None:
        listed = reasons[0]
        for reason in reasons[1:]:
            listed = msg("{first} {second}", first=listed, second=reason)
        super().__init__(msg("This cannot be approved yet. {reasons}", reasons=listed))


def plan(room: Newsroom, draft_id: int) -> dict[Platform, Plan]:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        return {platform: plans.of_post(room, session, draft, platform) for platform in Platform}


def story_plan(room: Newsroom, draft_id: int) -> Plan | None:
    """Draws the Instagram Story. None where the draft has no picture."""
    with room.db.read() as session:
        return plans.of_story(room, session, drafts.get(session, draft_id))


def approve(
    room: Newsroom,
    draft_id: int,
    revision: int,
    by: str,
    platforms: Collection[Platform],
    when: datetime | None = None,
    *,
    shown: Mapping[Platform, str] | None = None,
    story: bool = False,
    shown_story: str | None = None,
    outbox: bool = False,
    unchecked: bool = False,
) -> list[Platform]:
    """Returns the platform of each delivery that it set going, so none for a second press.

    A `when` with no zone is the outlet's time. `story` adds an Instagram Story, or with no
    `platforms` sends only that. `shown` and `shown_story` have the fingerprint of each plan that
    the editor saw, where there was a preview. `outbox` writes files even if there is an account.
    `unchecked` confirms the facts that the model could not check.
    """
    if not (platforms or story):
        raise WartaError(msg("Choose at least one platform."))
    fact_checks.settle(room, draft_id, revision)
    if story:
        story_plan(room, draft_id)  # so that the drawing is not done under the lock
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
        if not (due := _still_to_send(room, session, draft, platforms, story, outbox)):
            return []
        seen: dict[DeliveryKind, Mapping[Platform, str | None]] = {
            DeliveryKind.POST: shown or {},
            DeliveryKind.STORY: {instagram_story.PLATFORM: shown_story},
        }
        previewed = shown is not None or shown_story is not None
        if previewed and any(seen[p.kind].get(p.platform) != p.fingerprint for p in due):
            raise StaleApproval(
                msg("The post, its price or its account has changed. Look at it again.")
            )
        now = room.now()
        due_at = due_time(when, now, room.preferences().zone)
        if unchecked:
            key = blockers.UNCHECKED
            session.merge(Override(draft_id=draft_id, revision=revision, key=key, by=by, at=now))
        # Half a thread is finished as it was approved: its text cannot be changed any more.
        begun = {(d.kind, d.platform): d for d in deliveries.current(session, draft_id) if d.live}
        fresh = [each for each in due if (each.kind, each.platform) not in begun]
        reasons = _blocking(room, session, draft, fresh, by) + [p.problem for p in due if p.problem]
        if reasons:
            raise Blocked(list({str(reason): reason for reason in reasons}.values()))
        approval = Approval(draft_id=draft_id, revision=revision, approver=by, created_at=now)
        session.add(approval)
        for each in due:
            if delivery := begun.get((each.kind, each.platform)):
                delivery.log(EventKind.APPROVED, now, by)
                dispatch.release(room, session, delivery, due_at)
            else:
                _start(room, session, draft, approval, each, due_at)
        draft.reviewer_note = None
        draft_state.refresh(room, session, draft)
    log.info("approved", run_id=draft.run_id, draft_id=draft_id, revision=revision, by=by)
    return [each.platform for each in due]


def next_slot(room: Newsroom) -> datetime:
    """The first of the outlet's posting times that no scheduled post has taken."""
    preferences = room.preferences()
    with room.db.read() as session:
        taken = {d.due_at for d in deliveries.in_slots(session)}
    return next_free_slot(room.now(), preferences.slots, preferences.zone, taken)


def settled(room: Newsroom, draft_id: int) -> bool:
    """Each delivery is over, needs a person, or is scheduled for later."""
    with room.db.read() as session:
        return not any(d.under_way(room.now()) for d in deliveries.of_draft(session, draft_id))


def _still_to_send(
    room: Newsroom,
    session: Session,
    draft: Draft,
    platforms: Collection[Platform],
    story: bool,
    outbox: bool,
) -> list[Plan]:
    asked = [
        plans.of_post(room, session, draft, p, outbox=outbox) for p in Platform if p in platforms
    ]
    if story:
        if (of_story := plans.of_story(room, session, draft, outbox=outbox)) is None:
            raise Blocked([msg("A Story is drawn from the first picture, and this has none.")])
        asked.append(of_story)
    for done in (each for each in asked if not each.sends):
        stage, parcel = UPLOAD_STAGE[done.platform], digest(done.parcel)
        log.info("guard fired", run_id=draft.run_id, stage=stage, hash=parcel, cause="already done")
    return [each for each in asked if each.sends]


def _blocking(
    room: Newsroom, session: Session, draft: Draft, fresh: list[Plan], by: str
) -> list[Message]:
    platforms = [each.platform for each in fresh if each.kind is DeliveryKind.POST]
    found = blockers.review(room, session, draft, platforms, by)
    if any(each.kind is DeliveryKind.STORY for each in fresh):
        found += plans.story_blockers(room, session, draft, by)
    return [each.message for each in found if each.overridden_by is None]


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
        if each.platform is plan.platform and each.kind is plan.kind
    ]
    if tries and tries[-1].state not in TAKEN_BACK:
        tries[-1].move(DeliveryState.CANCELLED, approval.created_at, msg("It was approved again."))
        session.flush()
    if plan.jpeg:
        blobs.put(session, plan.jpeg, approval.created_at)
    delivery = dispatch.add(
        session, draft, approval, plan.platform, plan.parcel, kind=plan.kind, account=plan.account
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

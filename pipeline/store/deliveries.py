"""Finds deliveries, and lets a worker claim one."""

from collections.abc import Iterable
from datetime import datetime
from itertools import product

from sqlalchemy import or_, select, update
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import FROM_REVIEW, DeliveryKind, DeliveryState
from core.messages import WartaError, msg
from pipeline.store import blobs, drafts, pause_switch
from pipeline.store.delivery_tables import NAME_SUFFIX, Delivery
from pipeline.store.drafts import Draft


def of_draft(session: Session, draft_id: int) -> list[Delivery]:
    """Oldest first, corrections and notices included."""
    query = select(Delivery).where(Delivery.draft_id == draft_id).order_by(Delivery.id)
    return list(session.scalars(query))


def current(session: Session, draft_id: int) -> list[Delivery]:
    """The draft's latest post on each platform."""
    return latest(of_draft(session, draft_id), [DeliveryKind.POST])


def current_with_story(session: Session, draft_id: int) -> list[Delivery]:
    return latest(of_draft(session, draft_id), FROM_REVIEW)


def current_story(session: Session, draft_id: int) -> Delivery | None:
    return next(iter(latest(of_draft(session, draft_id), [DeliveryKind.STORY])), None)


def latest(oldest_first: Iterable[Delivery], kinds: Iterable[DeliveryKind]) -> list[Delivery]:
    """One of each of these kinds for each platform."""
    found = {(d.kind, d.platform): d for d in oldest_first}
    return [found[key] for key in product(kinds, Platform) if key in found]


def current_of_run(session: Session, run_id: str) -> list[Delivery]:
    """`current` for each of the run's drafts, in one query."""
    query = select(Delivery).join(Draft).where(Draft.run_id == run_id)
    query = query.where(Delivery.kind == DeliveryKind.POST).order_by(Delivery.draft_id, Delivery.id)
    return list({(d.draft_id, d.platform): d for d in session.scalars(query)}.values())


def locked(session: Session, delivery_id: int) -> tuple[Draft, Delivery]:
    """The delivery as it stands once its draft's lock is held."""
    draft_id = session.scalar(select(Delivery.draft_id).where(Delivery.id == delivery_id))
    if draft_id is None:
        raise WartaError(msg("There is no delivery {id}.", id=delivery_id))
    draft = drafts.get(session, draft_id, lock=True)
    return draft, session.get_one(Delivery, delivery_id, populate_existing=True)


def approved_since(session: Session, draft_id: int, moment: datetime) -> bool:
    """A person approved the draft at or after `moment`, and that still stands."""
    return any(
        d.decided_at >= moment and not d.withdrawn and d.state is not DeliveryState.CANCELLED
        for d in current_with_story(session, draft_id)
    )


def claim(
    session: Session, delivery: Delivery, owner: str, now: datetime, not_due_before: datetime
) -> bool:
    """The one update that permits one publishing request. Whoever loses it sends nothing."""
    claimed = session.execute(
        update(Delivery)
        .where(
            Delivery.id == delivery.id,
            Delivery.state == DeliveryState.QUEUED,
            Delivery.owner == owner,
            ~Delivery.withdrawn,
            ~pause_switch.is_on(),
            Delivery.due_at.between(not_due_before, now),
        )
        .values(
            state=DeliveryState.SENDING,
            sending_at=delivery.sending_at or now,
            changed_at=now,
            error=None,
        )
        .returning(Delivery.id)
        .execution_options(synchronize_session="fetch")
    )
    return claimed.first() is not None


def unattended(session: Session, now: datetime) -> list[Delivery]:
    """Those that are due and that no worker has in hand."""
    free = or_(Delivery.owner.is_(None), Delivery.owned_until <= now)
    query = select(Delivery).where(Delivery.wake_at <= now, free).order_by(Delivery.wake_at)
    return list(session.scalars(query))


def under_way(session: Session, now: datetime) -> list[Delivery]:
    awake = session.scalars(select(Delivery).where(Delivery.wake_at.is_not(None)))
    return [delivery for delivery in awake if delivery.under_way(now)]


def in_state(session: Session, *states: DeliveryState) -> list[Delivery]:
    query = select(Delivery).where(Delivery.state.in_(states))
    return list(session.scalars(query.order_by(Delivery.draft_id, Delivery.id)))


def in_slots(session: Session) -> list[Delivery]:
    """The scheduled posts. A Story is not in the feed, so it keeps no post from its time."""
    return [d for d in in_state(session, DeliveryState.SCHEDULED) if d.kind is DeliveryKind.POST]


def has_twin(session: Session, delivery: Delivery, since: datetime) -> bool:
    """Another delivery has sent the same text since then, and does not know its post's id."""
    query = select(Delivery).where(
        Delivery.platform == delivery.platform,
        Delivery.id != delivery.id,
        Delivery.changed_at >= since,
        Delivery.sending_at.is_not(None),
    )
    unnamed = (d for d in session.scalars(query) if not any(d.progress.post_ids))
    return any(other.parcel.text == delivery.parcel.text for other in unnamed)


def post_ids_since(session: Session, platform: Platform, since: datetime) -> frozenset[str]:
    query = select(Delivery.progress).where(
        Delivery.platform == platform, Delivery.changed_at >= since, Delivery.parts_posted > 0
    )
    return frozenset(id for progress in session.scalars(query) for id in progress.post_ids if id)


def approved_card(session: Session, name: str) -> bytes | None:
    """The JPEG that Instagram may download under this name."""
    if not (name.isascii() and name.isprintable()):
        return None
    query = select(Delivery).where(Delivery.card_name.in_((name, name[:-NAME_SUFFIX])))
    delivery = session.scalar(query)
    if delivery is None or name not in delivery.card_names or not delivery.stands:
        return None
    return blobs.get(session, delivery.parcel.pictures[delivery.card_names.index(name)].jpeg)

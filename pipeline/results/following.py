"""Keeps the list of followed posts in step with the deliveries. Publishing knows nothing of it."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from core.contracts.drafts import DraftKind
from core.contracts.publishing import FROM_REVIEW, DeliveryKind
from core.contracts.results import Format
from core.results import ages
from core.results.topics import topics_of
from pipeline.newsroom import Newsroom
from pipeline.store.database import lock
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.post_results import IS_LIVE, FollowedPost

AT_ONCE = 20  # so that publishing never waits long for the database
_FORMAT_OF = {DraftKind.ROUND_UP: Format.ROUND_UP, DraftKind.OWN: Format.OWN}


def catch_up(room: Newsroom) -> None:
    changed = (
        select(Delivery, Draft, FollowedPost)
        .join(Draft, Draft.id == Delivery.draft_id)
        .outerjoin(FollowedPost, FollowedPost.delivery_id == Delivery.id)
        .where(
            Delivery.changed_at >= room.now() - ages.FOLLOWED_FOR,
            Delivery.kind.in_(FROM_REVIEW),
            ~Draft.sample,
            or_(FollowedPost.as_of != Delivery.changed_at, FollowedPost.as_of.is_(None) & IS_LIVE),
        )
        .limit(AT_ONCE)
    )
    while True:
        with room.db.read() as session:
            topics = {draft.id: topics_of(draft.title) for _, draft, _ in session.execute(changed)}
        if not topics:
            return
        with room.db.write() as session:
            lock(session, "results")
            for delivery, draft, followed in session.execute(changed).all():
                if draft.id in topics:
                    _update(session, delivery, draft, followed, topics[draft.id])


def _update(
    session: Session,
    delivery: Delivery,
    draft: Draft,
    followed: FollowedPost | None,
    topics: list[str],
) -> None:
    is_up = delivery.live and not delivery.retracted_by
    # Nothing says which account an outbox post was put on by hand.
    post_id = delivery.progress.post_ids[0] if is_up and delivery.credential else None
    if followed and is_up and followed.post_id == post_id:
        followed.as_of = delivery.changed_at
        return
    if followed:  # it was taken down, or marked again with another link
        session.delete(followed)
        session.flush()
    if not is_up:
        return
    # The platform gives the exact time with the first reading.
    posted_at, form = delivery.settled_at or delivery.changed_at, _format(delivery, draft)
    session.add(
        FollowedPost(
            delivery_id=delivery.id,
            as_of=delivery.changed_at,
            platform=delivery.platform,
            post_id=post_id,
            posted_at=posted_at,
            format=form,
            topics=[] if draft.kind is DraftKind.ROUND_UP else topics,
            next_read_at=ages.next_reading(posted_at, posted_at, form) if post_id else None,
        )
    )


def _format(delivery: Delivery, draft: Draft) -> Format:
    if delivery.kind is DeliveryKind.STORY:
        return Format.STORY
    by_pictures = {0: Format.TEXT, 1: Format.CARD}.get(len(delivery.parcel.pictures))
    return _FORMAT_OF.get(draft.kind) or by_pictures or Format.CAROUSEL

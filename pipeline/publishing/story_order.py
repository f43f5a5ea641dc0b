"""A Story follows its draft's feed post.

It then never announces a post that was refused, or takes the last of the day's quota from it.
"""

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from core.contracts.publishing import DeliveryKind, DeliveryState
from core.messages import msg
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.store import deliveries
from pipeline.store.delivery_tables import Delivery

WHY_WAITING = msg("It waits for the feed post.")
WHY_HELD = msg("The feed post has not gone out. The Story will follow it, or you can send it now.")
LOOK_EVERY = timedelta(minutes=1)  # for a feed post that has failed; a posted one wakes the Story


def awaited(session: Session, story: Delivery, now: datetime) -> Delivery | None:
    """The feed post that is to go first. A person who sends the Story knowing its state, as from
    a hold, does without it. Files in the outbox need no order."""
    if story.kind is not DeliveryKind.STORY or story.to_outbox:
        return None
    posts = deliveries.current(session, story.draft_id)
    post = next((each for each in posts if each.platform is story.platform), None)
    if post is None or post.live or post.to_outbox:
        return None
    approved_together = story.decided_at == post.created_at
    changed_since = post.changed_at > story.decided_at
    return post if approved_together or changed_since or is_coming(post, now) else None


def is_coming(post: Delivery, now: datetime) -> bool:
    return post.under_way(now) or post.state in (DeliveryState.QUEUED, DeliveryState.SENDING)


def wait(story: Delivery, now: datetime, scale: float) -> None:
    story.move(DeliveryState.QUEUED, now, WHY_WAITING)
    story.wake_at = now + LOOK_EVERY * scale


def after_feed_post(room: Newsroom, session: Session, post: Delivery) -> None:
    """The Story keeps its due time, so one that is late by now is held again."""
    story = deliveries.current_story(session, post.draft_id)
    if story and story.platform is post.platform and story.error in (WHY_WAITING, WHY_HELD):
        story.move(DeliveryState.QUEUED, room.now())
        dispatch.wake(room, session, story, room.now())

"""Posts and free slots, day by day, and moving a scheduled post to another time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.contracts.publishing import FROM_REVIEW, DeliveryKind, DeliveryState
from core.messages import WartaError, msg
from core.publishing import instagram_story
from core.publishing.timing import due_time
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.store import deliveries, drafts
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

# Naming the states lets the query use the index on state and time.
_LISTED = [state for state in DeliveryState if state is not DeliveryState.CANCELLED]


@dataclass(frozen=True)
class Post:
    """What one draft sends in one minute."""

    at: datetime
    draft_id: int
    title: str
    state: DraftState  # of the whole draft
    platforms: list[Platform]  # none where it is only a Story, which takes no slot
    story: bool
    waiting: bool  # it is scheduled, so it can be moved
    event_at: datetime | None  # moved past this, it would be held


@dataclass(frozen=True)
class Day:
    date: date
    posts: list[Post]
    free: list[datetime]  # the outlet's posting times that are still to come, and not taken


def today(room: Newsroom) -> date:
    return room.now().astimezone(room.preferences().zone).date()


def days(room: Newsroom, first: date, count: int) -> list[Day]:
    preferences, now = room.preferences(), room.now()
    zone, dates = preferences.zone, [first + timedelta(days=n) for n in range(count + 1)]
    with room.db.read() as session:
        posts = _posts(session, *(datetime.combine(dates[n], time(), zone) for n in (0, -1)))
    taken = {post.at for post in posts if post.platforms}

    def free(day: date) -> list[datetime]:
        slots = {datetime.combine(day, slot, zone).astimezone(UTC) for slot in preferences.slots}
        return sorted(at for at in slots - taken if at > now)

    return [
        Day(day, [post for post in posts if post.at.astimezone(zone).date() == day], free(day))
        for day in dates[:-1]
    ]


def move(room: Newsroom, post: Post, when: datetime, by: str) -> None:
    """Moves all that is scheduled for the post's time. A Story that is to follow it later stays as
    far behind. A `when` with no zone is the outlet's."""
    due_at = due_time(when, room.now(), room.preferences().zone)
    with room.db.write() as session:
        draft = drafts.get(session, post.draft_id, lock=True)
        waiting = _waiting(deliveries.of_draft(session, draft.id), post.at)
        # A post that was held meanwhile must not be released by a move.
        if _destinations((d.kind, d.platform) for d in waiting) != (post.platforms, post.story):
            raise WartaError(msg("This post is no longer scheduled for that time. Look again."))
        others = _waiting(deliveries.in_slots(session), due_at) if post.platforms else []
        if any(each.draft_id != draft.id for each in others):
            raise WartaError(msg("Another post has taken that time. Choose a different one."))
        story = deliveries.current_story(session, draft.id)
        follows = instagram_story.PLATFORM in post.platforms and not post.story
        if follows and story and story.state is DeliveryState.SCHEDULED:
            behind = max(story.due_at - post.at, timedelta())
            dispatch.release(room, session, story, due_at + behind, by=by)
        for delivery in waiting:
            dispatch.release(room, session, delivery, due_at, by=by)
        draft_state.refresh(room, session, draft)


def _waiting(sent: Iterable[Delivery], at: datetime) -> list[Delivery]:
    return [
        each
        for each in sent
        if (each.state, _minute(each.due_at)) == (DeliveryState.SCHEDULED, _minute(at))
        and each.kind in FROM_REVIEW
    ]


def _minute(at: datetime) -> datetime:
    return at.replace(second=0, microsecond=0)


def _destinations(sent: Iterable[tuple[DeliveryKind, Platform]]) -> tuple[list[Platform], bool]:
    """The feeds that get a post, and whether there is a Story."""
    sent = set(sent)
    feeds = [platform for platform in Platform if (DeliveryKind.POST, platform) in sent]
    return feeds, (DeliveryKind.STORY, instagram_story.PLATFORM) in sent


def _posts(session: Session, start: datetime, end: datetime) -> list[Post]:
    waiting = Delivery.state == DeliveryState.SCHEDULED
    query = (
        select(Delivery.due_at, Draft.id, Draft.title, Draft.state, waiting)
        .add_columns(Delivery.kind, Delivery.platform, Delivery.event_at)
        .join(Draft)
        .where(
            Delivery.state.in_(_LISTED),
            Delivery.due_at >= start,
            Delivery.due_at < end,
            Delivery.kind.in_(FROM_REVIEW),
        )
        .order_by(Delivery.due_at, Draft.id)
    )
    groups = defaultdict(list)
    for at, draft_id, title, state, scheduled, *sent in session.execute(query):
        groups[_minute(at), draft_id, title, state, scheduled].append(sent)
    return [
        Post(
            at,
            draft_id,
            title,
            state,
            *_destinations((kind, platform) for kind, platform, _ in sent),
            waiting=scheduled,
            event_at=min((event_at for *_, event_at in sent if event_at), default=None),
        )
        for (at, draft_id, title, state, scheduled), sent in groups.items()
    ]

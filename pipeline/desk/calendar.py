"""Posts and free slots, day by day, and moving a scheduled post to another time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.contracts.publishing import DeliveryKind, DeliveryState
from core.messages import WartaError, msg
from core.publishing.timing import due_time
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.store import deliveries, drafts
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

# Naming the states lets the query use the index on state and time.
_LISTED = [state for state in DeliveryState if state is not DeliveryState.CANCELLED]
_FOLLOW_A_POST = (DeliveryKind.CORRECTION, DeliveryKind.TAKEDOWN_NOTICE)


@dataclass(frozen=True)
class Post:
    """What one draft sends in one minute."""

    at: datetime
    draft_id: int
    title: str
    state: DraftState  # of the whole draft
    platforms: list[Platform]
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
    taken = {post.at for post in posts}

    def free(day: date) -> list[datetime]:
        slots = {datetime.combine(day, slot, zone).astimezone(UTC) for slot in preferences.slots}
        return sorted(at for at in slots - taken if at > now)

    return [
        Day(day, [post for post in posts if post.at.astimezone(zone).date() == day], free(day))
        for day in dates[:-1]
    ]


def move(room: Newsroom, post: Post, when: datetime, by: str) -> None:
    """Moves all that is scheduled for the post's time. A `when` with no zone is the outlet's."""
    due_at = due_time(when, room.now(), room.preferences().zone)
    with room.db.write() as session:
        draft = drafts.get(session, post.draft_id, lock=True)
        waiting = _waiting(deliveries.of_draft(session, draft.id), post.at)
        # A post that was held meanwhile must not be released by a move.
        if _platforms(each.platform for each in waiting) != post.platforms:
            raise WartaError(msg("This post is no longer scheduled for that time. Look again."))
        others = deliveries.in_state(session, DeliveryState.SCHEDULED)
        if any(each.draft_id != draft.id for each in _waiting(others, due_at)):
            raise WartaError(msg("Another post has taken that time. Choose a different one."))
        for delivery in waiting:
            dispatch.release(room, session, delivery, due_at, by=by)
        draft_state.refresh(room, session, draft)


def _waiting(sent: Iterable[Delivery], at: datetime) -> list[Delivery]:
    return [
        each
        for each in sent
        if (each.state, _minute(each.due_at)) == (DeliveryState.SCHEDULED, _minute(at))
        and each.kind not in _FOLLOW_A_POST
    ]


def _minute(at: datetime) -> datetime:
    return at.replace(second=0, microsecond=0)


def _platforms(platforms: Iterable[Platform]) -> list[Platform]:
    return sorted(set(platforms), key=list(Platform).index)


def _posts(session: Session, start: datetime, end: datetime) -> list[Post]:
    waiting = Delivery.state == DeliveryState.SCHEDULED
    query = (
        select(Delivery.due_at, Draft.id, Draft.title, Draft.state, waiting)
        .add_columns(Delivery.platform, Delivery.event_at)
        .join(Draft)
        .where(
            Delivery.state.in_(_LISTED),
            Delivery.due_at >= start,
            Delivery.due_at < end,
            Delivery.kind.not_in(_FOLLOW_A_POST),
        )
        .order_by(Delivery.due_at, Draft.id)
    )
    groups: dict[tuple[datetime, int, str, DraftState, bool], list[tuple[Platform, datetime]]] = {}
    for at, draft_id, title, state, scheduled, platform, event_at in session.execute(query):
        post = _minute(at), draft_id, title, state, scheduled
        groups.setdefault(post, []).append((platform, event_at))
    return [
        Post(
            at,
            draft_id,
            title,
            state,
            platforms=_platforms(platform for platform, _ in sent),
            waiting=scheduled,
            event_at=min((event_at for _, event_at in sent if event_at), default=None),
        )
        for (at, draft_id, title, state, scheduled), sent in groups.items()
    ]

"""What came of the outlet's posts, for the Results page and for Schedule."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState
from core.contracts.results import Age, Edge, Figures, Format, Lessons, Metric
from core.messages import Message
from core.publishing.timing import next_free_slot
from core.results.summary import Summary, summarise
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.results import history, troubles
from pipeline.store import deliveries, key_values, post_results
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.post_results import FollowedPost, Reading

SHOWN_FOR = timedelta(days=30)
MOST_POSTS = 600
LATEST = 5
WORTH_WAITING = timedelta(hours=24)  # for a better slot


@dataclass(frozen=True)
class PostLine:
    title: str
    url: str | None
    posted_at: datetime
    format: Format
    can_be_read: bool
    figures: Figures
    read_after: timedelta | None  # its true age at the reading


@dataclass(frozen=True)
class ResultsView:
    age: Age
    summary: Summary
    best: list[PostLine]
    worst: list[PostLine]
    latest: list[PostLine]  # each with its newest reading, at whatever age


@dataclass(frozen=True)
class Overview:
    platforms: list[Platform]  # those with a post to show
    problems: list[Message]
    lessons: Lessons | None  # None where an owner has turned them off


def overview(room: Newsroom) -> Overview:
    recent = post_results.live(FollowedPost.delivery_id).where(
        FollowedPost.posted_at >= room.now() - SHOWN_FOR
    )
    with room.db.read() as session:
        accounts = filter(None, (identity.current(room, session, each) for each in Platform))
        stopped = filter(None, (troubles.of(session, account) for account in accounts))
        return Overview(
            platforms=[
                platform
                for platform in Platform
                if session.scalar(recent.where(FollowedPost.platform == platform).limit(1))
            ],
            problems=[trouble.cause for trouble in stopped],
            lessons=key_values.lessons(session) if room.preferences().learn_from_results else None,
        )


def view(room: Newsroom, platform: Platform, metric: Metric, age: Age | None = None) -> ResultsView:
    """Of the account that was last posted to. With no `age`, a day, once any post has one."""
    since, zone = room.now() - SHOWN_FOR, room.preferences().zone
    with room.db.read() as session:
        found = history.newest(session, platform, metric, since, MOST_POSTS, zone)
        account = next((post.account for post in found if post.account), None)
        posts = [post for post in found if post.account in (account, None)]
        age = age or (Age.DAY if any(Age.DAY in post.at_age for post in posts) else Age.HOUR)
        summary = summarise(posts, age)
        best, worst = (
            _lines(session, [post.delivery_id for post in end], age)
            for end in (summary.best, summary.worst)
        )
        latest = _lines(session, [post.delivery_id for post in posts[:LATEST]])
    return ResultsView(age, summary, best, worst, latest)


def better_slot(room: Newsroom) -> tuple[datetime, Edge] | None:
    """The next free slot among those that do better than the rest."""
    preferences, now = room.preferences(), room.now()
    with room.db.read() as session:
        learnt = key_values.lessons(session).slots
        better = [slot for slot in preferences.slots if slot in learnt]
        if not better:
            return None
        taken = {d.due_at for d in deliveries.in_state(session, DeliveryState.SCHEDULED)}
    at = next_free_slot(now, better, preferences.zone, taken)
    edge = learnt[at.astimezone(preferences.zone).time()]
    return (at, edge) if at - now <= WORTH_WAITING else None


def _lines(session: Session, ids: list[int], age: Age | None = None) -> list[PostLine]:
    readings = select(Reading).where(Reading.delivery_id.in_(ids)).order_by(Reading.read_at)
    last = {r.delivery_id: r for r in session.scalars(readings) if age in (None, r.age)}
    query = post_results.live(FollowedPost, Draft.title, Delivery.post_url).join(Draft)
    lines = {}
    for post, title, url in session.execute(query.where(FollowedPost.delivery_id.in_(ids))):
        reading = last.get(post.delivery_id)
        lines[post.delivery_id] = PostLine(
            title=title,
            url=url,
            posted_at=post.posted_at,
            format=post.format,
            can_be_read=post.post_id is not None,
            figures=reading.figures if reading else Figures(),
            read_after=timedelta(seconds=reading.age_seconds) if reading else None,
        )
    return [lines[id] for id in ids if id in lines]

"""Stored readings, in the shape that the rules take."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.results import Metric, PostResult
from pipeline.store import post_results
from pipeline.store.delivery_tables import Delivery
from pipeline.store.post_results import ACCOUNT, FollowedPost, Reading


def newest(
    session: Session, platform: Platform, metric: Metric, since: datetime, most: int, zone: ZoneInfo
) -> list[PostResult]:
    """Newest first, those with no reading included. The cost depends on `most` alone."""
    about = (FollowedPost.posted_at, FollowedPost.format, FollowedPost.topics)
    query = (
        post_results.live(FollowedPost.delivery_id, Delivery.draft_id, ACCOUNT, *about)
        .where(FollowedPost.platform == platform, FollowedPost.posted_at >= since)
        .order_by(FollowedPost.posted_at.desc())
        .limit(most)
    )
    posts = {
        id: PostResult(id, draft_id, platform, account, at.astimezone(zone), form, topics, {})
        for id, draft_id, account, at, form, topics in session.execute(query)
    }
    figure = getattr(Reading, metric)
    known = select(Reading.delivery_id, Reading.age, figure).where(
        Reading.delivery_id.in_(posts), figure.is_not(None)
    )
    for id, age, value in session.execute(known):
        posts[id].at_age[age] = value
    return list(posts.values())

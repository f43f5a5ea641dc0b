"""The outlet's day at a glance."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.contracts.drafts import DraftState
from pipeline.desk import calendar
from pipeline.newsroom import Newsroom
from pipeline.spending import caps
from pipeline.store import delivery_search


@dataclass(frozen=True)
class Day:
    posts: list[calendar.Post]  # each draft once, at its latest time
    free: list[datetime]
    in_trouble: int
    in_outbox: int  # of the last 24 hours, since some outlets never mark their posts
    coming: int
    spent: float
    cap: float

    def count(self, *states: DraftState) -> int:
        return sum(post.state in states for post in self.posts)


def day(room: Newsroom) -> Day:
    [planned] = calendar.days(room, calendar.today(room), 1)
    with room.db.read() as session:
        in_trouble = len(delivery_search.drafts_in_trouble(session))
        in_outbox = len(delivery_search.drafts_in_outbox(session, room.now() - timedelta(days=1)))
        coming = len(delivery_search.drafts_coming(session))
        budget = caps.budgets(room, session)[0]
    latest = {post.draft_id: post for post in planned.posts if post.platforms}.values()
    posts = sorted(latest, key=lambda post: post.at)
    return Day(posts, planned.free, in_trouble, in_outbox, coming, budget.spent, budget.cap)

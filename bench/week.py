"""Replays a week of real news poll by poll, approving the best stories to the outbox as it goes.

It prints every follow-up and duplicate beside our story, for a person to read. The desk is a
temporary one, no link is fetched, and the built-in writer makes the drafts.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import get_args

from sqlalchemy import select

from bench.publishing_rig import quiet_logs
from bench.screening_data import corpus
from bench.statements import scratch_desk
from core.contracts.base import ModelAgent, Platform
from core.contracts.items import RawItem
from core.contracts.stories import Novelty
from pipeline.desk import approvals, drafts, review, runs, stories
from pipeline.news.screen_file import item_of
from pipeline.newsroom import Newsroom
from pipeline.publishing import courier
from pipeline.spending.metered_writer import writer_for
from pipeline.store import deliveries
from pipeline.store.stories import Story
from tests.support import news
from tests.support.line import drain, prefer

POLL = timedelta(hours=1)
SITTINGS = (9, 14, 17, 20, 23)  # hours of the day, in UTC
APPROVED_AT_A_SITTING = 2
_BY = "bench"


def polls(first: date, days: int) -> dict[datetime, list[RawItem]]:
    start = datetime.combine(first, time(), UTC)
    found = defaultdict(list)
    for row in corpus():
        number = (datetime.fromisoformat(row["published"]) - start) // POLL + 1
        # As whole text with no pictures, an item leads to no request to its site.
        if number > 0 and number * POLL <= timedelta(days):
            at = start + number * POLL
            found[at].append(item_of(row, at).model_copy(update={"whole": True}))
    return {start + n * POLL: found[start + n * POLL] for n in range(timedelta(days) // POLL + 1)}


def approve_the_best(room: Newsroom) -> int:
    """New stories only, so that each follow-up stays on the desk to be read."""
    cards = stories.board(room, limit=50).cards
    best = [card.id for card in cards if card.novelty is Novelty.NEW][:APPROVED_AT_A_SITTING]
    draft_ids = runs.draft_stories(room, best, _BY)
    drain(room)
    for draft_id in draft_ids:
        revision = drafts.view(room, draft_id).revision
        for blocker in review.blockers_of(room, draft_id, [Platform.X]):
            review.override(room, draft_id, revision, blocker.key, _BY)
        approvals.approve(room, draft_id, revision, _BY, [Platform.X], outbox=True)
        with room.db.read() as session:
            [delivery] = deliveries.current(session, draft_id)
        courier.advance(room, delivery.id, _BY)
    return len(draft_ids)


def show(room: Newsroom, related: Sequence[Story]) -> None:
    for story in related:
        label = "disputes an undrafted story" if story.novelty is Novelty.NEW else story.novelty
        print(f"\n{label}. {story.change.message if story.change else ''}")
        for side, story_id in (("ours", story.related_id), ("later", story.id)):
            for line in stories.reports(room, story_id)[: 2 if side == "ours" else None]:
                print(f"  {side:5} {line.at:%a %H:%M} {line.title} ({line.outlet})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=date.fromisoformat, help="the first day, as 2023-10-23")
    parser.add_argument("--days", type=int, default=7)
    parser.add_argument("--model", action="store_true", help="screen with the configured model")
    asked = parser.parse_args()
    quiet_logs()
    with scratch_desk() as room:
        writer = writer_for(room, "screening") if asked.model else None
        prefer(room, models=dict.fromkeys(get_args(ModelAgent), "builtin"))
        count = approved = 0
        for at, items in polls(asked.first, asked.days).items():
            room.now = lambda at=at: at
            if items:
                count += len(news.screen(room, *items, writer=writer))
            if at.hour in SITTINGS:
                approved += approve_the_best(room)
        with room.db.read() as session:
            query = select(Story).where(Story.related_id.is_not(None))
            related = list(session.scalars(query.order_by(Story.novelty, Story.id)))
        show(room, related)
        found = Counter(story.novelty for story in related)
        print(
            f"\n{count} items, {approved} approved: {found[Novelty.FOLLOW_UP]} follow-ups, "
            f"{found[Novelty.DUPLICATE]} duplicates, {found[Novelty.NEW]} disputes"
        )


if __name__ == "__main__":
    main()

"""Finds stories by their own words, or by those of any one of their reports."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from pipeline.store import search_index, stories
from pipeline.store.items import Item
from pipeline.store.stories import Story


def newest(session: Session, words: list[str], count: int) -> list[Story]:
    """Stops at `count`, so that a common word costs the same in any store."""
    by_own_words = session.scalars(search_index.matching(session, Story, words).limit(count)).all()
    found = {*by_own_words, *_by_reports(session, words, count)}
    return sorted(stories.with_ids(session, sorted(found)[-count:]), key=lambda story: -story.id)


def _by_reports(session: Session, words: list[str], count: int) -> set[int]:
    reports, asked = search_index.matching(session, Item, words), count * 2
    while True:
        query = select(Item.story_id).where(Item.id.in_(reports.limit(asked)))
        story_ids = session.scalars(query).all()
        found = set(filter(None, story_ids))
        if len(found) >= count or len(story_ids) < asked:
            return found
        asked *= 4  # one story may have hundreds of reports

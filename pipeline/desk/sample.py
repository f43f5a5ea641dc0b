"""Takes the sample news off a desk that is in use."""

import structlog
from sqlalchemy import delete, select, update

from pipeline.desk import review
from pipeline.newsroom import Newsroom
from pipeline.store import stories
from pipeline.store.drafts import UNDECIDED, Draft, drafted_stories
from pipeline.store.items import Item
from pipeline.store.stories import Story

log = structlog.get_logger()


def clear(room: Newsroom, by: str) -> None:
    """No draft is deleted: one that waits is discarded, and an approved one stays on record."""
    undrafted = select(Story.id).where(Story.sample, Story.id.not_in(drafted_stories()))
    waiting = select(Draft.id).where(Draft.sample, Draft.state.in_(UNDECIDED))
    with room.db.write() as session:
        stories.lock_stories(session)
        ids, draft_ids = session.scalars(undrafted).all(), session.scalars(waiting).all()
        session.execute(update(Story).where(Story.related_id.in_(ids)).values(related_id=None))
        session.execute(delete(Item).where(Item.story_id.in_(ids)))
        session.execute(delete(Story).where(Story.id.in_(ids)))
    for draft_id in draft_ids:
        review.discard(room, draft_id, by)
    log.info("sample cleared", by=by)

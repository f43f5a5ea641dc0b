"""Screening: places new items in stories, and hands stories on to drafting."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.models import AttemptLog, Writer
from core.contracts.research import Article
from core.contracts.stories import Screened, StoryMaterial
from core.messages import Message
from pipeline.newsroom import Newsroom
from pipeline.store import stories
from pipeline.store.items import Item
from pipeline.store.stories import Story


def screen_new(
    room: Newsroom, writer: Writer | None, on_attempt: AttemptLog, *, again: bool = False
) -> Screened:
    with room.db.write() as session:
        items = list(session.scalars(select(Item).where(Item.story_id.is_(None))))
        for item in items:
            raw = item.raw
            story = Story(
                title=raw.title, summary=raw.content[:300], sample=raw.sample, updated_at=room.now()
            )
            session.add(story)
            session.flush()
            item.story_id = story.id
    return Screened(items=len(items))


def top_stories(room: Newsroom, count: int, item_ids: list[int] | None = None) -> list[int]:
    query = select(Item.story_id).distinct().order_by(Item.story_id)
    if item_ids is not None:
        query = query.where(Item.id.in_(item_ids))
    with room.db.read() as session:
        return [story_id for story_id in session.scalars(query) if story_id][:count]


def material(session: Session, story_id: int) -> StoryMaterial:
    story = stories.get(session, story_id)
    raws = [item.raw for item in stories.items_of(session, [story_id])[story_id]]
    articles = [
        Article(
            title=raw.title, url=raw.url, outlet=raw.outlet, tier=raw.tier, text=raw.content,
            published=raw.published, image_urls=raw.image_urls, resolved=raw.sample,
        )
        for raw in raws
    ]  # fmt: skip
    return StoryMaterial(
        title=story.title, summary=story.summary, score=0.5, sample=story.sample, articles=articles
    )


def superseded(session: Session, story_id: int, since: datetime) -> Message | None:
    query = select(Story).where(Story.related_id == story_id, Story.changed_at > since)
    return next((story.changes[0] for story in session.scalars(query) if story.changes), None)

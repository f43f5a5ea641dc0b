"""Stories: the items that report one event."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import Index, delete, select, update
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.changes import Change
from core.contracts.stories import Choice, Novelty, Profile, Rating
from core.messages import Message, WartaError, msg
from core.text import search_words
from pipeline.store.base import Table, Validated
from pipeline.store.batches import having
from pipeline.store.database import lock
from pipeline.store.items import Item

# Lists look no further back than this many stories, so they cost the same in any store.
RECENT_STORIES = 600


def _when_written(context: DefaultExecutionContext) -> object:
    return context.get_current_parameters()["updated_at"]  # type: ignore[no-untyped-call]


class Story(Table):
    __tablename__ = "stories"
    __table_args__ = (Index(None, "choice", "news_at"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    summary: Mapped[str]
    search_text: Mapped[str] = mapped_column(default="", deferred=True)
    sample: Mapped[bool] = mapped_column(default=False)
    updated_at: Mapped[datetime] = mapped_column(index=True)

    news_at: Mapped[datetime] = mapped_column(index=True, default=_when_written)
    profile: Mapped[Profile] = mapped_column(Validated(Profile), default=Profile())
    rating: Mapped[Rating | None] = mapped_column(Validated(Rating))

    novelty: Mapped[Novelty] = mapped_column(default=Novelty.NEW)
    # What this one repeats, follows up or denies. No foreign key: backups copy row by row.
    related_id: Mapped[int | None] = mapped_column(index=True)
    change: Mapped[Change | None] = mapped_column(Validated(Change))
    changed_at: Mapped[datetime | None]  # when `change` came to light

    # What editors decided. Screening undoes none of it.
    choice: Mapped[Choice] = mapped_column(default=Choice.OPEN)
    own_title: Mapped[bool] = mapped_column(default=False)
    own_summary: Mapped[bool] = mapped_column(default=False)
    # Each text's version counts its changes, so that a stale save can be refused.
    title_version: Mapped[int] = mapped_column(default=0)
    summary_version: Mapped[int] = mapped_column(default=0)
    recovered: Mapped[bool] = mapped_column(default=False)
    touched_by: Mapped[str | None]

    @property
    def changes(self) -> list[Message]:
        return [self.change.message] if self.change else []

    def retitle(self, title: str) -> None:
        if title != self.title:
            self.title, self.title_version = title, (self.title_version or 0) + 1
            self._index()

    def summarise(self, summary: str) -> None:
        if summary != self.summary:
            self.summary, self.summary_version = summary, (self.summary_version or 0) + 1
            self._index()

    def _index(self) -> None:
        self.search_text = search_words.indexed(self.title or "", self.summary or "")


def lock_stories(session: Session) -> None:
    """Whatever changes a story takes this first. Drafting does too, so none is merged away."""
    lock(session, "new drafts")


def get(session: Session, story_id: int) -> Story:
    story = session.get(Story, story_id)
    if story is None:
        raise WartaError(msg("Story {id} was merged or removed. Reload the list.", id=story_id))
    return story


def with_ids(session: Session, story_ids: Iterable[int]) -> list[Story]:
    return having(session, select(Story), Story.id, story_ids)


def holding(session: Session, item_ids: Iterable[int]) -> list[Story]:
    story_ids = having(session, select(Item.story_id), Item.id, item_ids)
    return with_ids(session, set(filter(None, story_ids)))


def recent(session: Session) -> list[Story]:
    """The newest stories, and any older one that is still picked."""
    newest = select(Story).order_by(Story.news_at.desc()).limit(RECENT_STORIES)
    picked = newest.where(Story.choice == Choice.PICKED)
    return list(dict.fromkeys([*session.scalars(newest), *session.scalars(picked)]))


def relating_to(session: Session, story_ids: Iterable[int]) -> list[Story]:
    return having(session, select(Story).order_by(Story.id), Story.related_id, story_ids)


def absorb(session: Session, gone: int, kept: int) -> None:
    """Moves everything that names one story to another, and removes the first."""
    session.execute(update(Item).where(Item.story_id == gone).values(story_id=kept))
    session.execute(update(Story).where(Story.related_id == gone).values(related_id=kept))
    session.execute(
        update(Story)
        .where(Story.id == kept, Story.related_id == kept)
        .values(related_id=None, novelty=Novelty.NEW, change=None)
    )
    session.execute(delete(Story).where(Story.id == gone))

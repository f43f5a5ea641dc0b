"""What an editor decides about stories. Screening undoes none of it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import update
from sqlalchemy.orm import Session

from connectors.sources.text import one_line
from core.contracts.changes import Change
from core.contracts.stories import Choice, Novelty
from core.messages import WartaError, msg
from core.stories.news_item import NewsItem
from pipeline.desk import runs
from pipeline.desk.stories import board
from pipeline.news import filing, ranking
from pipeline.news.filing import MAX_TITLE_CHARS
from pipeline.news.ranking import MAX_SUMMARY_CHARS
from pipeline.newsroom import Newsroom
from pipeline.store import item_features, stories
from pipeline.store.items import Item
from pipeline.store.stories import Story

TextPart = Literal["title", "summary"]
LIMITS: dict[TextPart, int] = {"title": MAX_TITLE_CHARS, "summary": MAX_SUMMARY_CHARS}


@dataclass(frozen=True)
class Skip:
    story_id: int
    before: Choice


@contextmanager
def changing(room: Newsroom, story_id: int, by: str) -> Iterator[tuple[Session, Story]]:
    with room.db.write() as session:
        stories.lock_stories(session)
        story = stories.get(session, story_id)
        story.touched_by = by
        yield session, story


def choose(room: Newsroom, story_id: int, choice: Choice, by: str) -> None:
    """Any story can be picked, filtered or not. `Choice.OPEN` undoes a pick or a skip."""
    with changing(room, story_id, by) as (_, story):
        story.choice = choice


def skip(room: Newsroom, story_id: int, by: str) -> Skip | None:
    """Returns what undoes it, unless it was skipped already."""
    with changing(room, story_id, by) as (_, story):
        before, story.choice = story.choice, Choice.SKIPPED
    return None if before is Choice.SKIPPED else Skip(story_id, before)


def undo_skip(room: Newsroom, skipped: Skip, by: str) -> None:
    """What a colleague has chosen since then stands."""
    with changing(room, skipped.story_id, by) as (_, story):
        if story.choice is Choice.SKIPPED:
            story.choice = skipped.before


def recover(room: Newsroom, story_id: int, by: str) -> None:
    with changing(room, story_id, by) as (_, story):
        story.recovered, story.choice = True, Choice.OPEN


def overrule(room: Newsroom, story_id: int, by: str) -> None:
    """Makes a duplicate or a follow-up a new story."""
    with changing(room, story_id, by) as (_, story):
        _make_new(story)


def _make_new(story: Story) -> None:
    story.novelty, story.related_id, story.change = Novelty.NEW, None, None


def edit(room: Newsroom, story_id: int, part: TextPart, text: str, version: int, by: str) -> int:
    """`version` is the one that was typed over. Returns the one to build on next."""
    text = one_line(text)
    if len(text) > LIMITS[part]:
        raise WartaError(msg("Keep this within {limit} characters.", limit=LIMITS[part]))
    if part == "title" and not text:
        raise WartaError(msg("A story needs a title."))
    with changing(room, story_id, by) as (_, story):
        stale = version != (story.title_version if part == "title" else story.summary_version)
        if stale and text != getattr(story, part):
            raise WartaError(msg("This text was changed while you typed. Choose which to keep."))
        if part == "title":
            story.retitle(text)
            story.own_title = True
            return story.title_version
        story.summarise(text)
        story.own_summary = True
        return story.summary_version


def split(room: Newsroom, story_id: int, item_id: int, by: str) -> int:
    """Gives one report a story of its own, and returns that."""
    with changing(room, story_id, by) as (session, story):
        members = item_features.of_stories(session, [story_id])[story_id]
        leaving = [report for report in members if report.id == item_id]
        if not leaving or len(members) == 1:
            raise WartaError(msg("This report cannot be split off any more. Reload the list."))
        own = _split_off(room, session, story, leaving)
        # Parting it from its neighbours does not say that it is news to our readers.
        own.novelty, own.related_id = story.novelty, story.related_id
        if story.related_id and story.change:
            own.change = Change(relation=story.change.relation, words=own.title)
            own.changed_at = story.changed_at
        return own.id


def set_apart(room: Newsroom, story_id: int, item_ids: Collection[int], by: str) -> None:
    """Makes these reports a new story, whether they joined this one or are all that it has."""
    with changing(room, story_id, by) as (session, story):
        members = item_features.of_stories(session, [story_id])[story_id]
        leaving = [report for report in members if report.id in item_ids]
        if len(leaving) == len(members):
            _make_new(story)
        elif leaving:
            _split_off(room, session, story, leaving)


def _split_off(room: Newsroom, session: Session, story: Story, leaving: list[NewsItem]) -> Story:
    own = Story(touched_by=story.touched_by)
    filing.sum_up(own, leaving, room.now())
    session.add(own)
    session.flush()
    ids = [report.id for report in leaving]
    session.execute(update(Item).where(Item.id.in_(ids)).values(story_id=own.id))
    story.rating = None  # it spoke of both halves
    filing.refresh(session, [story.id], room.now())
    return own


def merge(room: Newsroom, story_id: int, into_id: int, by: str) -> int:
    """Returns the story that remains: the one with a draft, or else `into_id`."""
    with changing(room, into_id, by) as (session, kept):
        gone = stories.get(session, story_id)
        drafted = filing.needed_by_drafts(session, [story_id, into_id])
        if gone is kept:
            raise WartaError(msg("Choose another story to merge with."))
        if len(drafted) == 2:
            raise WartaError(msg("Both stories have drafts, so they cannot be merged."))
        if gone.sample != kept.sample:
            raise WartaError(msg("Sample news cannot be merged with real news."))
        if gone.id in drafted:
            gone, kept = kept, gone
        was_listed = any(_is_listed(room, story) for story in (gone, kept))
        _inherit(kept, gone)
        kept.touched_by = by
        session.flush()
        stories.absorb(session, gone.id, kept.id)
        filing.refresh(session, [kept.id], room.now())
        if was_listed and not _is_listed(room, kept):  # the other half's words have it filtered
            kept.recovered = True
        return kept.id


def _is_listed(room: Newsroom, story: Story) -> bool:
    filtered = ranking.rank_story(story, room.now(), room.preferences()).filtered
    return story.choice is Choice.PICKED or (story.choice is Choice.OPEN and not filtered)


def _inherit(kept: Story, gone: Story) -> None:
    if gone.own_title and not kept.own_title:
        kept.retitle(gone.title)
        kept.own_title = True
    if gone.own_summary and not kept.own_summary:
        kept.summarise(gone.summary)
        kept.own_summary = True
    if gone.choice is Choice.PICKED or kept.choice is Choice.SKIPPED:
        kept.choice = gone.choice
    kept.recovered = kept.recovered or gone.recovered


def draft_picked(room: Newsroom, by: str) -> list[int]:
    """Drafts every picked story. Returns the drafts' ids, the best story's first."""
    picked = board(room, limit=0).picked
    draft_ids = runs.draft_stories(room, picked, by)
    with room.db.write() as session:
        stories.lock_stories(session)
        session.execute(update(Story).where(Story.id.in_(picked)).values(choice=Choice.OPEN))
    return draft_ids

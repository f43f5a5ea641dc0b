"""Screening: places new items in stories, and hands stories on to drafting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import structlog
from filelock import FileLock
from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session

from agents import screening
from core.contracts.changes import Change
from core.contracts.models import AttemptLog, Writer
from core.contracts.research import Article
from core.contracts.stories import Blurb, Choice, Novelty, Screened, SettleRequest, StoryMaterial
from core.messages import Message, WartaError, msg
from core.stories.cases import Case
from core.stories.meaning import Meaning
from core.stories.news_item import NewsItem, news_time
from core.stories.pairs import Pair
from core.stories.profile import in_order
from core.stories.words import remembering_stems
from pipeline.news import filing, judging, ranking
from pipeline.news.embedding_model import load_meaning
from pipeline.news.placing import AT_ONCE, Placing
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, item_features, key_values, stories
from pipeline.store.batches import having
from pipeline.store.database import lock
from pipeline.store.drafts import Draft
from pipeline.store.items import Item
from pipeline.store.stories import Story

WORDS_ONLY = "screening_words_only"  # the option that holds why, while it lasts

log = structlog.get_logger()


def screen_new(
    room: Newsroom, writer: Writer | None, on_attempt: AttemptLog, *, again: bool = False
) -> Screened:
    """`again` also regroups what no editor has touched, and has the shortlist rated afresh."""
    errors: list[Message] = []

    def settle(pairs: list[Pair]) -> None:
        if writer and pairs and not errors:
            with _noting(errors):
                blurbs = [(_blurb(pair.a), _blurb(pair.b)) for pair in pairs]
                request = SettleRequest(pairs=blurbs, prompts=room.preferences().prompts)
                for place, same in screening.settle(request, writer, on_attempt).items():
                    pairs[place].settle(same)

    def judge(cases: list[Case]) -> None:
        if writer and cases and not errors:
            with _noting(errors):
                judging.judge(cases, room.preferences().prompts, writer, on_attempt)

    with _turn(room), remembering_stems():
        meaning, notice = _meaning(room)
        placing = Placing(room, meaning)
        placing.review_changed()
        if again:
            placing.regroup(settle)
        count, touched = placing.place_new(settle, judge)
        if writer and not errors:
            with _noting(errors):
                ranking.rate_shortlist(room, writer, on_attempt, again=again)
    with room.db.read() as session:
        found = stories.with_ids(session, touched)
    listed = [ranking.filtered_item(*each) for each in ranking.ranked(room, found)]
    return Screened(items=count, stories=listed, error=next(iter(errors), None), notice=notice)


def top_stories(room: Newsroom, count: int, item_ids: list[int] | None = None) -> list[int]:
    """The best stories that are news and no duplicate, among the recent or those of `item_ids`."""
    with room.db.read() as session:
        found = stories.recent(session) if item_ids is None else stories.holding(session, item_ids)
        disputed = {
            each.related_id
            for each in stories.relating_to(session, (story.id for story in found))
            if each.change and each.novelty is Novelty.NEW
        }
    best = ranking.candidates(room, found)
    return [story.id for story in best if story.id not in disputed][:count]


def material(session: Session, story_id: int) -> StoryMaterial:
    story = stories.get(session, story_id)
    preferences = key_values.preferences(session)
    earlier = None
    established = story.change and story.change.established
    if story.novelty is Novelty.FOLLOW_UP and story.related_id and established:
        earlier = filing.drafts_of(session, [story.related_id]).get(story.related_id)
    # Readers can only be given an update on something that they were told.
    follows = story.related_id if earlier and earlier.state not in filing.NOT_OUT else None
    reports = in_order(item_features.of_stories(session, [story_id])[story_id])
    return StoryMaterial(
        title=story.title,
        summary=story.summary,
        score=ranking.rank_story(story, story.updated_at, preferences).score,
        sample=story.sample,
        articles=[_article(report) for report in reports],
        follows=follows,
        changes=story.changes if follows else [],
        edited=story.own_summary,
    )


def articles_of(session: Session, draft: Draft) -> list[Article]:
    """What the feeds gave for each of the draft's stories."""
    told = (material(session, story_id) for story_id in drafts.story_ids(session, draft))
    return [article for story in told for article in story.articles]


def overtaking(session: Session, draft: Draft, since: datetime) -> Change | None:
    """A change to any one of a draft's stories overtakes the whole."""
    changes = (later_change(session, each, since) for each in drafts.story_ids(session, draft))
    return next(filter(None, changes), None)


def superseded(
    session: Session, story_id: int, since: datetime, researched_at: datetime | None = None
) -> Message | None:
    change = later_change(session, story_id, since, researched_at)
    return change.message if change else None


def later_change(
    session: Session, story_id: int, since: datetime, researched_at: datetime | None = None
) -> Change | None:
    """What a denial or an update that arrived after `since` has changed, if one did.

    What joined the story itself before `researched_at` is already in its brief.
    """
    beside = (Story.related_id == story_id) & (Story.changed_at > since)
    within = (Story.id == story_id) & (Story.changed_at > (researched_at or since))
    query = select(Story).where(beside | within).order_by(Story.id.desc())
    return next((story.change for story in session.scalars(query) if story.change), None)


def mark_pasted(session: Session, item_ids: Sequence[int], now: datetime) -> None:
    """What an editor pasted tops the list, even if a feed brought it first and it was filtered."""
    stories.lock_stories(session)
    for item in having(session, select(Item), Item.id, item_ids):
        item_features.mark_pasted(session, item.id, news_time(item.raw.published, now))
        if item.story_id:
            filing.refresh(session, [item.story_id], now)
            story = stories.get(session, item.story_id)
            if story.choice is Choice.SKIPPED:
                story.choice = Choice.OPEN


def forget(room: Newsroom, before: datetime) -> None:
    """Deletes the stories that have no draft and no item first seen since then."""
    old = select(Story.id).where(
        Story.news_at < before,
        Story.id.not_in(drafts.drafted_stories()),
        ~exists().where(Item.story_id == Story.id, Item.first_seen >= before),
    )
    while True:
        with room.db.write() as session:
            stories.lock_stories(session)
            if not (ids := list(session.scalars(old.limit(AT_ONCE)))):
                return
            session.execute(update(Story).where(Story.related_id.in_(ids)).values(related_id=None))
            session.execute(delete(Item).where(Item.story_id.in_(ids)))
            session.execute(delete(Story).where(Story.id.in_(ids)))


def _meaning(room: Newsroom) -> tuple[Meaning | None, Message | None]:
    """With the reason for having none, the first time that it holds."""
    meaning, reason = None, None
    try:
        meaning = load_meaning(room.environment.embedding_model)
    except WartaError as error:
        reason = error.message
    stored = reason.model_dump() if reason else None
    with room.db.write() as session:
        if key_values.get(session, WORDS_ONLY) == stored:
            return meaning, None
        key_values.put(session, WORDS_ONLY, stored)
    if reason:
        log.warning(str(reason))
    return meaning, reason


@contextmanager
def _turn(room: Newsroom) -> Iterator[None]:
    """One screening at a time: the file orders this machine's, and the database other machines'.

    The session writes nothing, so it holds up nothing else. Both locks end with a dead process.
    """
    with FileLock(room.home / "screening.lock"), room.db.read() as session:
        lock(session, "screening")
        yield


@contextmanager
def _noting(errors: list[Message]) -> Iterator[None]:
    try:
        yield
    except WartaError as error:
        note = msg("The stories are listed without the model's help. {error}", error=error.message)
        errors.append(note)


def _blurb(report: NewsItem) -> Blurb:
    return Blurb(title=report.title, text=report.lede, outlets=[report.raw.outlet])


def _article(report: NewsItem) -> Article:
    raw = report.raw
    return Article(
        title=raw.title,
        url=raw.url,
        outlet=raw.outlet,
        tier=raw.tier,
        text=raw.content,
        published=raw.published,
        image_urls=raw.image_urls,
        video=raw.video,
        resolved=raw.whole or raw.sample,
        game=raw.game,
    )

"""What the Screening page shows."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy.orm import Session

from core.contracts.drafts import DraftKind, DraftState
from core.contracts.stories import Choice, Novelty, Profile
from core.messages import Message
from core.stories.profile import in_order
from core.stories.rank import Rank
from core.text import search_words
from pipeline.news import filing, ranking
from pipeline.news.screening import WORDS_ONLY
from pipeline.newsroom import Newsroom
from pipeline.store import deliveries, item_features, key_values, stories, story_search
from pipeline.store.batches import batches
from pipeline.store.drafts import Draft
from pipeline.store.stories import Story

SEARCH_POOL = 60  # a search ranks this many of the newest matches at a time
MERGE_CHOICES = 200


class StoryFilter(StrEnum):
    OPEN = "open"
    SKIPPED = "skipped"
    FILTERED = "filtered"
    DRAFTED = "drafted"


@dataclass(frozen=True)
class OurDraft:
    id: int
    title: str
    state: DraftState
    is_round_up: bool
    post_urls: list[tuple[str, str]]  # each platform's name, and the post


@dataclass(frozen=True)
class StoryRow:
    id: int
    title: str
    summary: str
    title_version: int
    summary_version: int
    at: datetime
    profile: Profile
    score: float
    reasons: list[Message]
    listed_under: StoryFilter
    picked: bool
    sample: bool
    novelty: Novelty
    changes: list[Message]
    established: bool  # its change is more than a doubt
    draft: OurDraft | None  # of this story
    earlier: OurDraft | None  # of the story that it repeats or follows up


@dataclass(frozen=True)
class Board:
    cards: list[StoryRow]
    matching: int  # how many there are, shown or not; a search stops counting past those shown
    counts: dict[StoryFilter, int]
    picked: list[int]  # best first
    latest: datetime | None  # when a story last arrived or grew
    words_only: Message | None
    has_sample: bool  # that has not been drafted


@dataclass(frozen=True)
class ReportLine:
    item_id: int
    title: str
    outlet: str
    url: str
    at: datetime


def board(
    room: Newsroom, listed_under: StoryFilter = StoryFilter.OPEN, search: str = "", limit: int = 15
) -> Board:
    """A search looks under every filter, and however far back."""
    search = search.strip()
    with room.db.read() as session:
        recent = ranking.ranked(room, stories.recent(session))
        found = _found(room, session, search, limit) if search else []
        drafts = filing.drafts_of(session, {story.id for story, _ in recent + found})
        filters = {story.id: _listed_under(story, rank, drafts) for story, rank in recent + found}

        def under(shelf: StoryFilter) -> list[tuple[Story, Rank]]:
            """A drafted story that is picked for a round-up also shows beside the other picks."""
            return [
                (story, rank)
                for story, rank in recent
                if filters[story.id] is shelf
                or (shelf is StoryFilter.OPEN and story.choice is Choice.PICKED)
            ]

        matching = found if search else under(listed_under)
        reason = key_values.get(session, WORDS_ONLY)
        return Board(
            cards=_cards(session, matching[:limit], filters),
            matching=len(matching),
            counts={shelf: len(under(shelf)) for shelf in StoryFilter},
            picked=[story.id for story, _ in recent if story.choice is Choice.PICKED],
            latest=max((story.updated_at for story, _ in recent), default=None),
            words_only=Message.model_validate(reason) if reason else None,
            has_sample=any(story.sample and story.id not in drafts for story, _ in recent),
        )


def _found(room: Newsroom, session: Session, search: str, limit: int) -> list[tuple[Story, Rank]]:
    """In each pool, stories with the words in their title lead. Asking for more reorders none."""
    words = search_words.typed(search)

    def lacks_them(each: tuple[Story, Rank]) -> bool:
        title = f" {search_words.indexed(each[0].title)}"
        return not all(f" {word}" in title for word in words)

    newest = story_search.newest(session, words, (limit // SEARCH_POOL + 1) * SEARCH_POOL)
    pools = (ranking.ranked(room, pool) for pool in batches(newest, SEARCH_POOL))
    return [each for pool in pools for each in sorted(pool, key=lacks_them)]


def on_every_shelf(room: Newsroom) -> list[StoryRow]:
    with room.db.read() as session:
        return _ranked_cards(room, session, stories.recent(session))


def carrying(room: Newsroom, item_ids: list[int]) -> list[StoryRow]:
    """The stories that hold these items, best first."""
    with room.db.read() as session:
        return _ranked_cards(room, session, stories.holding(session, item_ids))


def _ranked_cards(room: Newsroom, session: Session, listed: list[Story]) -> list[StoryRow]:
    found = ranking.ranked(room, listed)
    drafts = filing.drafts_of(session, {story.id for story in listed})
    return _cards(session, found, {s.id: _listed_under(s, rank, drafts) for s, rank in found})


def reports(room: Newsroom, story_id: int) -> list[ReportLine]:
    with room.db.read() as session:
        found = in_order(item_features.of_stories(session, [story_id])[story_id])
    return [ReportLine(r.id, r.raw.title, r.raw.outlet, r.raw.url, r.at) for r in found]


def merge_choices(room: Newsroom, story_id: int) -> dict[int, str]:
    """The titles of recent stories, those that share most words with this one first."""
    with room.db.read() as session:
        story = stories.get(session, story_id)
        others = [
            s for s in stories.recent(session) if s.id != story.id and s.sample == story.sample
        ]
    words = set(story.title.casefold().split())
    others.sort(key=lambda s: -sum(map(len, words & set(s.title.casefold().split()))))
    return {other.id: other.title for other in others[:MERGE_CHOICES]}


def _listed_under(story: Story, rank: Rank, drafts: dict[int, Draft]) -> StoryFilter:
    if story.id in drafts:
        return StoryFilter.DRAFTED
    if story.choice is Choice.SKIPPED:
        return StoryFilter.SKIPPED
    return (
        StoryFilter.FILTERED if rank.filtered and story.choice is Choice.OPEN else StoryFilter.OPEN
    )


def _cards(
    session: Session, shown: list[tuple[Story, Rank]], filters: dict[int, StoryFilter]
) -> list[StoryRow]:
    named = {id_ for story, _ in shown for id_ in (story.id, story.related_id) if id_}
    ours = {id_: _our(session, draft) for id_, draft in filing.drafts_of(session, named).items()}
    disputes = {
        other.related_id: other.changes
        for other in stories.relating_to(session, (story.id for story, _ in shown))
        if other.change
    }
    return [
        StoryRow(
            id=story.id,
            title=story.title,
            summary=story.summary,
            title_version=story.title_version,
            summary_version=story.summary_version,
            at=story.news_at,
            profile=story.profile,
            score=rank.score,
            reasons=rank.reasons,
            listed_under=filters[story.id],
            picked=story.choice is Choice.PICKED,
            sample=story.sample,
            novelty=story.novelty,
            changes=disputes.get(story.id)
            or ([] if story.novelty is Novelty.NEW and story.related_id else story.changes),
            established=bool(story.change and story.change.established),
            draft=ours.get(story.id),
            earlier=None if story.novelty is Novelty.NEW else ours.get(story.related_id or 0),
        )
        for story, rank in shown
    ]


def _our(session: Session, draft: Draft) -> OurDraft:
    sent = deliveries.current(session, draft.id)
    posts = [(each.platform.label, each.post_url) for each in sent if each.post_url]
    return OurDraft(draft.id, draft.title, draft.state, draft.kind is DraftKind.ROUND_UP, posts)

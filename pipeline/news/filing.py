"""Writes placements to the store, and keeps each story's summing-up true to its items."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from core.contracts.changes import Change
from core.contracts.drafts import DraftKind, DraftState
from core.contracts.stories import Choice
from core.stories.changes import disagreement
from core.stories.meaning import read
from core.stories.news_item import NewsItem
from core.stories.novelty import Placement, Standing
from core.stories.profile import in_order, profile_of, story_time
from core.stories.telling import Texts
from pipeline.store import drafts, item_features, stories
from pipeline.store.batches import batches, having
from pipeline.store.drafts import Draft
from pipeline.store.items import Item
from pipeline.store.stories import Story

MAX_TITLE_CHARS = 300
NOT_OUT = (DraftState.DRAFT, DraftState.READY, DraftState.REJECTED, DraftState.DISCARDED)


def drafts_of(session: Session, story_ids: Iterable[int]) -> dict[int, Draft]:
    """The draft that has taken each story furthest: its own, or a round-up.

    Discarding a round-up says nothing against its stories, so they count as undrafted again.
    """
    told = drafts.tellings()
    given_up = (Draft.kind == DraftKind.ROUND_UP) & (Draft.state == DraftState.DISCARDED)
    query = select(told.c.story_id, Draft).join(Draft, Draft.id == told.c.draft_id).where(~given_up)
    found = [
        (story_id, draft)
        for batch in batches(sorted(story_ids))
        for story_id, draft in session.execute(query.where(told.c.story_id.in_(batch)))
    ]
    return dict(sorted(found, key=lambda each: _progress(each[1])))


def _progress(draft: Draft) -> tuple[bool, bool, bool, int]:
    waits = draft.state is not DraftState.DISCARDED
    return draft.state not in NOT_OUT, waits, draft.kind is DraftKind.STORY, draft.id


def needed_by_drafts(session: Session, story_ids: Iterable[int]) -> set[int]:
    query = drafts.drafted_stories()
    return set(having(session, query, query.selected_columns.story_id, story_ids))


def standings(session: Session, story_ids: set[int]) -> dict[int, Standing]:
    found = {
        story.id: Standing(novelty=story.novelty, related=story.related_id, change=story.change)
        for story in stories.relating_to(session, story_ids)
    }
    return found | {
        id_: replace(
            found.get(id_, Standing()),
            drafted=True,
            posted=draft.state not in NOT_OUT,
            discarded=draft.state is DraftState.DISCARDED,
        )
        for id_, draft in drafts_of(session, story_ids).items()
    }


def file(session: Session, placements: Sequence[Placement], now: datetime) -> set[int]:
    """Returns the stories that were started or joined. No placement may name another's reports."""
    stories.lock_stories(session)
    known = {report.id: report for placement in placements for report in placement.reports}
    anchors = {each.id for p in placements for each in (p.joins, p.related) if each}
    query = select(Item.id, Item.story_id).where(Item.id.in_([*known, *anchors]))
    story_of = {row.id: row.story_id for row in session.execute(query)}
    moves: dict[int, int] = {}
    started, joined = [], set()
    for placement in placements:
        if not (reports := [report for report in placement.reports if report.id in story_of]):
            continue
        if placement.joins and (story_id := story_of.get(placement.joins.id)):
            moves |= {report.id: story_id for report in reports}
            joined.add(story_id)
            if placement.change and placement.change.established:
                _establish(stories.get(session, story_id), placement.change, now)
            continue
        story = Story()
        if placement.related and (related_id := story_of.get(placement.related.id)):
            story.novelty, story.related_id = placement.novelty, related_id
            story.change, story.changed_at = placement.change, now
        sum_up(story, reports, now)
        started.append((story, reports))
    session.add_all(story for story, _ in started)
    session.flush()
    moves |= {report.id: story.id for story, reports in started for report in reports}
    if moves:
        session.execute(update(Item), [{"id": id_, "story_id": to} for id_, to in moves.items()])
    refresh(session, joined, now, known)
    return set(moves.values())


def _establish(story: Story, change: Change, now: datetime) -> None:
    """Whoever waved the doubt through has not seen the proof, so it counts as fresh news."""
    if story.change and not story.change.established:
        _reopen(story, change, now)


def _reopen(story: Story, change: Change, now: datetime) -> None:
    story.change, story.changed_at, story.news_at, story.rating = change, now, now, None
    if story.choice is Choice.SKIPPED:
        story.choice = Choice.OPEN


def take_rewrites(session: Session, rewritten: Sequence[NewsItem], now: datetime) -> None:
    """Sums their stories up afresh. A source that goes back on its story holds a waiting post."""
    members = item_features.of_stories(session, {report.story or 0 for report in rewritten})
    found, texts, changes = {s.id: s for s in stories.with_ids(session, members)}, Texts(), {}
    for report in rewritten:
        if story := found.get(report.story or 0):
            # The old text is gone, but the story still has the title and summary made from it.
            told = report.raw.model_copy(update={"title": story.title, "content": story.summary})
            others = [each for each in members[story.id] if each.id != report.id]
            before = texts.telling([NewsItem(0, told, report.at), *others])
            if change := disagreement(before, texts.telling([report]), close=True):
                changes[story] = change
    refresh(session, members, now)
    for story, change in changes.items():
        if not story.related_id or not story.change:
            _reopen(story, change, now)


def refresh(
    session: Session,
    story_ids: Iterable[int],
    now: datetime,
    known: Mapping[int, NewsItem] | None = None,
) -> None:
    """`known` are reports that have been read already."""
    members = item_features.of_stories(session, story_ids)
    for story in stories.with_ids(session, members):
        if reports := [(known or {}).get(report.id, report) for report in members[story.id]]:
            sum_up(story, reports, now)


def sum_up(story: Story, reports: Sequence[NewsItem], now: datetime) -> None:
    read(reports, None)
    lead = in_order(reports)[0]
    story.profile, story.news_at = profile_of(reports), story_time(reports)
    story.sample, story.updated_at = lead.raw.sample, now
    if not story.own_title:
        story.retitle(lead.raw.title[:MAX_TITLE_CHARS])
    if not story.own_summary:
        story.summarise(story.rating.summary if story.rating else lead.lede)

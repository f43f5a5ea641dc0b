"""Writes placements to the store, and keeps each story's summing-up true to its items."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from core.contracts.base import Status
from core.contracts.drafts import DraftState
from core.contracts.stories import Choice
from core.stories.changes import denial
from core.stories.meaning import read
from core.stories.novelty import Placement, Standing
from core.stories.profile import in_order, profile_of, story_time
from core.stories.report import Report
from pipeline.store import item_features, stories
from pipeline.store.batches import having
from pipeline.store.drafts import Draft
from pipeline.store.items import Item
from pipeline.store.stories import Story

MAX_TITLE_CHARS = 300
NOT_OUT = (DraftState.DRAFT, DraftState.READY, DraftState.REJECTED, DraftState.DISCARDED)


def drafts_of(session: Session, story_ids: Iterable[int]) -> dict[int, Draft]:
    found = having(session, select(Draft), Draft.story_id, story_ids)
    return {draft.story_id: draft for draft in found}


def standings(session: Session, story_ids: set[int]) -> dict[int, Standing]:
    drafts = drafts_of(session, story_ids)
    relating = {story.id: story for story in stories.relating_to(session, drafts)}
    found = {id_: Standing(novelty=s.novelty, related=s.related_id) for id_, s in relating.items()}
    return found | {
        id_: Standing(True, draft.state not in NOT_OUT) for id_, draft in drafts.items()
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
            continue
        story = Story()
        if placement.related and (related_id := story_of.get(placement.related.id)):
            story.novelty, story.related_id = placement.novelty, related_id
            story.changes, story.changed_at = placement.changes, now
        sum_up(story, reports, now)
        started.append((story, reports))
    session.add_all(story for story, _ in started)
    session.flush()
    moves |= {report.id: story.id for story, reports in started for report in reports}
    if moves:
        session.execute(update(Item), [{"id": id_, "story_id": to} for id_, to in moves.items()])
    refresh(session, joined, now, known)
    return set(moves.values())


def refresh(
    session: Session,
    story_ids: Iterable[int],
    now: datetime,
    known: Mapping[int, Report] | None = None,
) -> None:
    """`known` are reports that have been read already."""
    members = item_features.of_stories(session, story_ids)
    for story in stories.with_ids(session, members):
        if reports := [(known or {}).get(report.id, report) for report in members[story.id]]:
            was_denied = story.profile.status is Status.DENIED
            sum_up(story, reports, now)
            if story.profile.status is Status.DENIED and not was_denied:
                # Its own source has gone back on it, which holds any post that is waiting.
                denier = next(each for each in reports if each.status is Status.DENIED)
                story.changes, story.changed_at, story.rating = [denial(denier)], now, None
                story.news_at = now
                if story.choice is Choice.SKIPPED:
                    story.choice = Choice.OPEN


def sum_up(story: Story, reports: Sequence[Report], now: datetime) -> None:
    read(reports, None)
    lead = in_order(reports)[0]
    story.profile, story.news_at = profile_of(reports), story_time(reports)
    story.sample, story.updated_at = lead.raw.sample, now
    if not story.own_title:
        story.retitle(lead.raw.title[:MAX_TITLE_CHARS])
    if not story.own_summary:
        story.summarise(story.rating.summary if story.rating else lead.lede)

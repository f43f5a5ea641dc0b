"""Reads the items that are new, and puts each in a story."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from sqlalchemy import select, update

from core.contracts.stories import Novelty
from core.stories.grouping import borderline, group
from core.stories.meaning import Meaning, read
from core.stories.news_item import NewsItem
from core.stories.novelty import Judge, place
from core.stories.pairs import CONTEXT, WINDOW, Pair, weigh
from core.stories.recall import recall
from pipeline.news import filing
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, item_features, items, stories
from pipeline.store.batches import batches
from pipeline.store.drafts import Draft
from pipeline.store.item_features import ItemFeatures
from pipeline.store.stories import Story

MEMORY = timedelta(days=30)
MOST_REMEMBERED = 1000
# Of each remembered story. A rehash of it resembles any of its reports.
REPORTS_REMEMBERED = 4
RECALLED_AT_ONCE = 100  # stories
AT_ONCE = 250  # rows a transaction, so that editors' writes get their turn

Settle = Callable[[list[Pair]], None]


class Placing:
    def __init__(self, room: Newsroom, meaning: Meaning | None) -> None:
        self.room, self.meaning = room, meaning
        self.model = room.environment.embedding_model if meaning else None

    def place_new(self, settle: Settle, judge: Judge) -> tuple[int, set[int]]:
        """How many items were placed, and in which stories."""
        with self.room.db.read() as session:
            if not (new := item_features.unplaced(session, self.model)):
                return 0, set()
            times = [report.at for report in new]
            span = min(times) - WINDOW, max(times) + WINDOW
            context = item_features.between(session, *span, CONTEXT, self.model)
        for unindexed in batches([report.id for report in new], AT_ONCE):
            with self.room.db.write() as session:
                items.index(session, unindexed)
        self._read(new)
        by_id = {report.id: report for report in [*context, *self._remembered(new, context)]}
        with self.room.db.read() as session:
            standings = filing.standings(session, {each.story or 0 for each in by_id.values()})
        reports = [*by_id.values(), *new]
        self._read(reports)
        pairs = weigh(reports)
        settle(borderline(pairs))
        placements = place(group(reports, pairs), pairs, standings, judge)
        touched: set[int] = set()
        for relating in (False, True):  # the story that one relates to may be new as well
            for batch in batches([p for p in placements if bool(p.related) is relating], AT_ONCE):
                with self.room.db.write() as session:
                    touched |= filing.file(session, batch, self.room.now())
        return len(new), touched

    def review_changed(self) -> None:
        """An item that was rewritten stays in its story, which is summed up afresh."""
        with self.room.db.read() as session:
            changed = item_features.changed(session, self.room.now() - MEMORY, self.model)
        for report in changed:
            if report.vector is None:
                report.kinds = None
        self._read(list(changed))
        for batch in batches(list(changed), AT_ONCE):
            with self.room.db.write() as session:
                stories.lock_stories(session)
                filing.take_rewrites(session, batch, self.room.now())
                for report in batch:
                    seen = update(ItemFeatures).values(seen_change=changed[report])
                    session.execute(seen.where(ItemFeatures.item_id == report.id))

    def regroup(self, settle: Settle) -> None:
        """Lets each lone report that nobody has acted on look again for its story."""
        with self.room.db.read() as session:
            recent = stories.recent(session)
            members = item_features.of_stories(session, (story.id for story in recent), self.model)
            drafted = filing.needed_by_drafts(session, members)
        loose = {
            members[story.id][0]: story.id
            for story in recent
            if len(members[story.id]) == 1 and _is_loose(story) and story.id not in drafted
        }
        # A split is an editor's word that its halves differ, and what we drafted is settled.
        settled = drafted | {story.id for story in recent if not _is_loose(story)}
        reports = [each for id_ in members.keys() - settled for each in members[id_]]
        for report in loose:
            report.story = None
        self._read(reports)
        pairs = weigh(reports)
        settle(borderline(pairs))
        grouped = group(reports, pairs)
        kept: dict[int, int] = {}
        with self.room.db.write() as session:
            stories.lock_stories(session)
            free = {story.id for story in stories.with_ids(session, members) if _is_loose(story)}
            free -= filing.needed_by_drafts(session, free)
            for report, story_id in sorted(loose.items(), key=lambda each: each[1]):
                cluster = grouped[report]
                into = cluster if cluster > 0 else kept.setdefault(cluster, story_id)
                if into != story_id and {into, story_id} <= free:
                    stories.absorb(session, story_id, into)
        for batch in batches(list(members), AT_ONCE):
            with self.room.db.write() as session:
                stories.lock_stories(session)
                filing.refresh(session, batch, self.room.now(), {r.id: r for r in reports})

    def _remembered(self, new: list[NewsItem], context: list[NewsItem]) -> list[NewsItem]:
        told = drafts.tellings()
        query = select(told.c.story_id).join(Draft, Draft.id == told.c.draft_id)
        query = query.where(Draft.updated_at > self.room.now() - MEMORY).order_by(Draft.id.desc())
        with self.room.db.read() as session:
            drafted = list(dict.fromkeys(session.scalars(query.limit(MOST_REMEMBERED))))
            # A new report may resemble a recent duplicate more than it does our own story.
            recent = {report.story or 0 for report in context}
            relating = stories.relating_to(session, drafted)
            wanted = {story.related_id for story in relating if story.id in recent}
        wanted |= recall(new, map(self._first_reports, batches(drafted, RECALLED_AT_ONCE)))
        reports = self._first_reports([story_id for story_id in drafted if story_id in wanted])
        for report in reports:
            report.remembered = True
        return reports

    def _first_reports(self, story_ids: Sequence[int]) -> list[NewsItem]:
        with self.room.db.read() as session:
            members = item_features.of_stories(session, story_ids, self.model)
        reports = [each for story in members.values() for each in story[:REPORTS_REMEMBERED]]
        self._read(reports)
        return reports

    def _read(self, reports: Sequence[NewsItem]) -> None:
        """Saved as it goes, so that a crash loses little of the slowest step."""
        unread = [r for r in reports if r.kinds is None or (self.meaning and r.vector is None)]
        for batch in batches(unread, AT_ONCE):
            read(batch, self.meaning)
            with self.room.db.write() as session:
                stories.lock_stories(session)
                still = set(items.existing(session, (report.id for report in batch)))
                if rows := [report for report in batch if report.id in still]:
                    item_features.save(session, rows, self.model)


def _is_loose(story: Story) -> bool:
    return not story.touched_by and story.novelty is Novelty.NEW and not story.related_id

"""A brief for each story. The captions wait until every story has one, or is left out."""

from functools import partial

from sqlalchemy.orm import Session

from core.contracts.base import Part
from core.contracts.drafts import DraftContent
from core.contracts.research import ResearchBrief
from core.draft_rules import with_value
from pipeline.drafts.revisions import store_brief
from pipeline.drafts.side_by_side import side_by_side
from pipeline.stages import research
from pipeline.stages.round_ups.failures import named
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome
from pipeline.store import drafts


def perform(work: DraftWork) -> Outcome:
    room, writer = work.room, work.writer("research")
    author = writer.model if writer else BUILT_IN
    briefs, failures = side_by_side(partial(research.brief_for, work, writer), work.wanted_stories)
    with room.db.read() as session:
        remaining = drafts.story_ids(session, work.draft)  # one may have been left out meanwhile

    def with_briefs(
        session: Session, new: dict[int, ResearchBrief], content: DraftContent
    ) -> DraftContent:
        stored = content.briefs | {id_: store_brief(room, session, b) for id_, b in new.items()}
        in_order = (id_ for id_ in drafts.story_ids(session, work.draft) if id_ in stored)
        return with_value(content, Part.RESEARCH, {id_: stored[id_] for id_ in in_order})

    def save(session: Session) -> None:
        draft = work.locked(session)
        asked_over = drafts.content(session, draft, work.order.base_revision).briefs
        now = drafts.content(session, draft).briefs
        # A person's change to one story's facts takes over only that story.
        free = {id_: b for id_, b in briefs.items() if now.get(id_) == asked_over.get(id_)}
        if work.is_approved(session):
            free = {}
        if free != briefs:
            set_aside(session)
        if free:
            work.put(session, Part.RESEARCH, partial(with_briefs, session, free), author=author)
        if drafts.content(session, draft).briefs.keys() >= set(drafts.story_ids(session, draft)):
            work.carry_on(session)

    def set_aside(session: Session) -> None:
        if briefs:
            content = with_briefs(session, briefs, drafts.content(session, work.locked(session)))
            work.set_aside(session, Part.RESEARCH, content.research, author, [])

    output = {id_: research.without_articles(brief) for id_, brief in briefs.items()}
    error = named(work, {id_: each for id_, each in failures.items() if id_ in remaining})
    return Outcome(output, save, error, set_aside=set_aside)

"""The research stage: from a story's articles to its brief."""

from functools import partial

from sqlalchemy.orm import Session

from agents import research
from connectors.sources.articles import read_article
from core.contracts.base import Part
from core.contracts.models import Writer
from core.contracts.research import ResearchBrief, ResearchRequest
from core.draft_rules import with_value
from pipeline.drafts.revisions import store_brief
from pipeline.news import collecting, screening
from pipeline.stages.store_price import priced
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome
from pipeline.store import stories

# Research reads only the best few; a story with hundreds must not trip the payload guard.
MAX_ARTICLES = 12


def brief_for(work: DraftWork, writer: Writer | None, story_id: int) -> ResearchBrief:
    with work.room.db.read() as session:
        story = screening.material(session, story_id)
    request = ResearchRequest.of(
        story.title,
        story.articles[:MAX_ARTICLES],
        work.preferences,
        work.order.instruction,
        work.today,
    )
    read = partial(read_article, trusted_hosts=collecting.trusted_hosts(work.room))
    make = partial(research.run, request, read, writer, work.log_attempt)
    brief = priced(work, work.once(request, writer, ResearchBrief, make))
    if story.edited and story.summary:
        brief = brief.model_copy(update={"topic_summary": story.summary})
    return brief


def without_articles(brief: ResearchBrief) -> dict[str, object]:
    return brief.model_dump(exclude={"sources": {"__all__": {"text"}}})


def perform(work: DraftWork) -> Outcome:
    room, writer, [story_id] = work.room, work.writer("research"), work.story_ids
    author = writer.model if writer else BUILT_IN
    brief = brief_for(work, writer, story_id)

    def save(session: Session) -> None:
        stored = store_brief(room, session, brief)
        if work.is_taken_over(session, Part.RESEARCH):
            set_aside(session)
        else:
            change = partial(with_value, part=Part.RESEARCH, value=stored)
            work.put(session, Part.RESEARCH, change, author=author, notes=brief.notes)
            work.locked(session).title = stories.get(session, story_id).title
        work.carry_on(session)

    def set_aside(session: Session) -> None:
        stored = store_brief(room, session, brief)
        work.set_aside(session, Part.RESEARCH, stored, author, brief.notes)

    return Outcome(without_articles(brief), save, set_aside=set_aside)

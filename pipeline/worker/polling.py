"""Work that nobody asks for: polling sources and drafting ahead. It yields to backpressure."""

from core.contracts.base import Stage
from core.contracts.items import FetchOrder
from core.contracts.work import TaskOrder
from pipeline.news import collecting, filing, screening
from pipeline.newsroom import Newsroom
from pipeline.runs.backpressure import drafting_held, polling_held
from pipeline.stages import scheduling
from pipeline.store import tasks


def poll_sources(room: Newsroom) -> None:
    if not (due := collecting.due_sources(room)):
        return
    with room.db.write() as session:
        if Stage.SCRAPE not in tasks.depths(session) and not polling_held(room, session):
            order = TaskOrder(fetch=FetchOrder(source_ids=due))
            run_id = scheduling.new_run(room, session, scheduling.AUTOMATIC)
            scheduling.add(room, session, run_id, Stage.SCRAPE, order)


def draft_ahead(room: Newsroom) -> None:
    """Keeps the current top stories drafted. What is held back now is picked up later."""
    if not (count := room.preferences().draft_ahead):
        return
    top, run_id = screening.top_stories(room, count, None), ""
    with room.db.write() as session:
        drafted = filing.drafts_of(session, top)
        for story_id in top:
            if story_id in drafted or screening.material(session, story_id).sample:
                continue
            if drafting_held(room, session):
                return
            run_id = run_id or scheduling.new_run(room, session, scheduling.AUTOMATIC)
            scheduling.draft_story(room, session, run_id, story_id)

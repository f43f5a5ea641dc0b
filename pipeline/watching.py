"""Work that nobody asks for: polling sources and drafting ahead. It yields to backpressure."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from core.contracts.work import Stage, TaskOrder
from core.messages import Message, msg
from pipeline import collecting, screening, spend, tasks
from pipeline.newsroom import Newsroom
from pipeline.store import drafts
from pipeline.store import tasks as task_store

_COLLECTING = (Stage.SCRAPE, Stage.SCREEN)
_DRAFTING = (Stage.RESEARCH, Stage.CAPTION_X, Stage.CAPTION_IG, Stage.EDITOR, Stage.IMAGE)
_UNDECIDED = (DraftState.DRAFT, DraftState.REJECTED, DraftState.READY)


def polling_held(room: Newsroom, session: Session) -> Message | None:
    """A full review pile does not stop polling: feeds forget, so news would be dropped."""
    return _full_queue(room, session, _COLLECTING)


def drafting_held(room: Newsroom, session: Session) -> Message | None:
    pile = drafts.count(session, _UNDECIDED)
    if pile >= room.preferences().review_limit:
        return msg("{count} drafts are waiting for review.", count=pile)
    return _full_queue(room, session, _DRAFTING) or spend.refusal(room, session, 0.001)


def _full_queue(room: Newsroom, session: Session, stages: Collection[Stage]) -> Message | None:
    for stage, depth in task_store.depths(session).items():
        if stage in stages and depth >= room.environment.queue_limit:
            return msg("{count} tasks are waiting at {stage}.", count=depth, stage=stage.label)
    return None


def poll_sources(room: Newsroom) -> None:
    if not room.environment.poll_minutes or not (due := collecting.due_sources(room)):
        return
    with room.db.write() as session:
        if Stage.SCRAPE not in task_store.depths(session) and not polling_held(room, session):
            order = TaskOrder(fetch=FetchOrder(source_ids=due))
            run_id = tasks.new_run(room, session, tasks.AUTOMATIC)
            tasks.add(room, session, run_id, Stage.SCRAPE, order)


def draft_ahead(room: Newsroom) -> None:
    """Keeps the current top stories drafted. What is held back now is picked up later."""
    if not (count := room.preferences().draft_ahead):
        return
    top, run_id = screening.top_stories(room, count, None), ""
    with room.db.write() as session:
        for story_id in top:
            if drafts.of_story(session, story_id) or screening.material(session, story_id).sample:
                continue
            if drafting_held(room, session):
                return
            run_id = run_id or tasks.new_run(room, session, tasks.AUTOMATIC)
            tasks.draft_story(room, session, run_id, story_id)

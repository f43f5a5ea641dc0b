"""The workflow behind every task: claim it, perform its stage, save the outcome once."""

from collections.abc import Callable

import structlog
from dbos import DBOS
from pydantic_core import to_jsonable_python
from sqlalchemy.exc import OperationalError

from core.contracts.base import PLATFORM_OF, Stage
from core.contracts.work import TaskState
from core.messages import Outage, WartaError, msg
from core.text.hashing import digest
from pipeline import newsroom
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.runs import run_files
from pipeline.stages import captions, editor, image, research, scheduling, scrape_and_screen
from pipeline.stages.round_ups import captions as round_up_captions
from pipeline.stages.round_ups import research as round_up_research
from pipeline.stages.round_ups import slides as round_up_slides
from pipeline.stages.work import DraftWork, Outcome, Work
from pipeline.store import drafts
from pipeline.store.tasks import Task

log = structlog.get_logger()

ON_RUNS: dict[Stage, Callable[[Work], Outcome]] = {
    Stage.SCRAPE: scrape_and_screen.scrape,
    Stage.SCREEN: scrape_and_screen.screen,
}
ON_DRAFTS: dict[Stage, Callable[[DraftWork], Outcome]] = {
    Stage.RESEARCH: research.perform,
    **dict.fromkeys(map(Stage, PLATFORM_OF), captions.perform),
    Stage.EDITOR: editor.perform,
    Stage.IMAGE: image.perform,
}
ON_ROUND_UPS = ON_DRAFTS | {
    Stage.RESEARCH: round_up_research.perform,
    **dict.fromkeys(map(Stage, PLATFORM_OF), round_up_captions.perform),
    Stage.IMAGE: round_up_slides.perform,
}


@DBOS.workflow(name="task", max_recovery_attempts=10)
def task_workflow(task_id: int, workflow_id: str) -> None:
    _step(task_id, workflow_id)


# Only a database that is away or full raises here. If it outlasts the retries, a chore
# finds the task stranded and queues it again.
@DBOS.step(name="perform", retries_allowed=True, max_attempts=5)
def _step(task_id: int, workflow_id: str) -> None:
    perform(newsroom.current(), task_id, workflow_id)


def perform(room: Newsroom, task_id: int, workflow_id: str) -> None:
    with room.db.write() as session:
        if (task := scheduling.held(session, task_id, workflow_id)) is None:
            return
        task.state = TaskState.RUNNING
        task.attempts += 1
        run_files.rewrite_after_commit(room, session, task.run_id)
    with structlog.contextvars.bound_contextvars(
        run_id=task.run_id, stage=task.stage.value, draft_id=task.draft_id
    ):
        log.info("stage started", attempt=task.attempts)
        work = DraftWork(room, task) if task.draft_id else Work(room, task)
        try:
            if isinstance(work, DraftWork):
                stages = ON_ROUND_UPS if work.content.is_round_up else ON_DRAFTS
                _finish(work, stages[task.stage](work))
            else:
                _finish(work, ON_RUNS[task.stage](work))
        except OperationalError:
            raise
        except WartaError as error:
            _finish(work, _failure(error))
        except Exception:
            log.exception("stage crashed")
            crashed = msg("This stage hit a fault in Warta. Rerun it; the log has the details.")
            _finish(work, _failure(Outage(crashed)))


def _failure(error: WartaError) -> Outcome:
    return Outcome(output=None, save=lambda session: None, error=error)


def _finish(work: Work, outcome: Outcome) -> None:
    room = work.room
    with room.db.write() as session:
        if (task := scheduling.held(session, work.task.id, work.task.workflow_id)) is None:
            log.info("result not used: the task is no longer this worker's")
            # A task that was only paused or queued anew finds its result in the cache.
            if outcome.set_aside and session.get_one(Task, work.task.id).state is TaskState.ABORTED:
                outcome.set_aside(session)
            return
        task.finished_at, task.input_hash = room.now(), work.input_hash
        if outcome.error:
            task.state, task.error = TaskState.FAILED, outcome.error.message
            task.outage = isinstance(outcome.error, Outage)
        else:
            task.state, task.produced = TaskState.DONE, outcome.produced
        if outcome.output is not None:
            task.output = to_jsonable_python(outcome.output)
            task.output_hash = digest(task.output)
        outcome.save(session)
        if isinstance(work, DraftWork) and task.stage is Stage.IMAGE:
            editor.follow_card(work, session)
        if task.draft_id:
            draft_state.refresh(room, session, drafts.get(session, task.draft_id))
        scheduling.end_spent_pause(session, task.run_id)
        run_files.rewrite_after_commit(room, session, task.run_id, task.stage)
    if outcome.error:
        log.warning("stage failed", error=str(outcome.error))
    else:
        log.info("stage done", output_hash=task.output_hash)

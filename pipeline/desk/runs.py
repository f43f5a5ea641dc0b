"""Starting work, watching it, and pausing, resuming, retrying or aborting a run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import structlog

from core.contracts.base import Stage
from core.contracts.items import FetchOrder, Harvest
from core.contracts.work import OPEN_STATES, UNDER_WAY, TaskOrder, TaskState
from core.messages import Message, WartaError, msg
from pipeline.drafts import draft_state
from pipeline.news import collecting
from pipeline.newsroom import Newsroom
from pipeline.runs import checkpoint, run_files
from pipeline.runs.checkpoint import Checkpoint as Checkpoint
from pipeline.stages import scheduling
from pipeline.stages.round_ups.starting import require_count
from pipeline.store import deliveries, drafts, sealed_orders, tasks
from pipeline.store.database import lock
from pipeline.store.tasks import Task
from pipeline.store.vault import WrongKey

Action = Literal["pause", "resume", "retry", "abort"]

log = structlog.get_logger()

_ACTS_ON: dict[Action, Sequence[TaskState]] = {
    "pause": UNDER_WAY,
    "resume": (TaskState.PAUSED, TaskState.RUNNING),
    "retry": (TaskState.FAILED, TaskState.ABORTED),
    "abort": OPEN_STATES,
}


@dataclass(frozen=True)
class Activity:
    run_id: str
    stage: Stage
    state: TaskState
    draft_id: int | None
    done: int  # of `total` sources, while scraping
    total: int
    error: Message | None
    finished_at: datetime | None

    @property
    def under_way(self) -> bool:
        return self.state in UNDER_WAY


def fetch(
    room: Newsroom, order: FetchOrder, by: str, *, draft_top: int = 0, carousel: bool = False
) -> str:
    """Scrapes, screens and, if asked, drafts the top stories. A double tap starts one run."""
    wanted = TaskOrder(
        fetch=collecting.checked(order, room.now()), draft_top=draft_top, carousel=carousel
    )
    return _start(room, Stage.SCRAPE, wanted, by)


def fetch_round_up(room: Newsroom, order: FetchOrder, by: str, count: int) -> str:
    """As `fetch`, but the top stories make one draft together."""
    require_count(count)
    wanted = TaskOrder(fetch=collecting.checked(order, room.now()), draft_top=count, round_up=True)
    return _start(room, Stage.SCRAPE, wanted, by)


def rescreen(room: Newsroom, by: str) -> str:
    return _start(room, Stage.SCREEN, TaskOrder(salt=scheduling.new_salt(), again=True), by)


def _start(room: Newsroom, stage: Stage, order: TaskOrder, by: str) -> str:
    with room.db.write() as session:
        lock(session, "new runs")
        for task in tasks.in_states(session, UNDER_WAY):
            with suppress(WrongKey):
                asked = sealed_orders.opened(task.order, room.vault)
                if task.stage is stage and asked.model_copy(update={"salt": order.salt}) == order:
                    return task.run_id
        run_id = scheduling.new_run(room, session, by)
        scheduling.add(room, session, run_id, stage, sealed_orders.sealed(order, room.vault))
    return run_id


def draft_stories(
    room: Newsroom, story_ids: Sequence[int], by: str, *, carousel: bool = False
) -> list[int]:
    """Returns the drafts' ids. A story that has a draft keeps it."""
    with room.db.write() as session:
        known = {story_id: drafts.of_story(session, story_id) for story_id in story_ids}
        run_id = "" if all(known.values()) else scheduling.new_run(room, session, by)
        return [
            scheduling.draft_story(room, session, run_id, story_id, carousel=carousel).id
            for story_id in known
        ]


def activity(room: Newsroom) -> list[Activity]:
    """Everything that is queued or running."""
    with room.db.read() as session:
        return [_activity(task) for task in tasks.in_states(session, UNDER_WAY)]


def of_run(room: Newsroom, run_id: str) -> list[Activity]:
    with room.db.read() as session:
        return [_activity(task) for task in tasks.of_run(session, run_id)]


def last_ended(room: Newsroom, stage: Stage) -> Activity | None:
    """The stage's latest task that is done or has failed."""
    with room.db.read() as session:
        ended = [tasks.last_ended(session, stage, s) for s in (TaskState.DONE, TaskState.FAILED)]
    latest = max(filter(None, ended), key=lambda task: task.id, default=None)
    return _activity(latest) if latest else None


def harvest(room: Newsroom, run_id: str) -> Harvest | None:
    """What the run's scraping gave; None until it has ended."""
    with room.db.read() as session:
        done = tasks.with_output(session, run_id, Stage.SCRAPE)
    return Harvest.model_validate(done[-1].output) if done else None


def drafted(room: Newsroom, run_id: str) -> list[int]:
    """The drafts of the run's top stories, best first, even those that were made earlier."""
    with room.db.read() as session:
        screenings = tasks.with_output(session, run_id, Stage.SCREEN)
        stories = screenings[-1].output["drafted"] if screenings else []
        if screenings and screenings[-1].order.round_up:
            return [draft.id] if (draft := drafts.round_up_of(session, stories)) else []
        return [draft.id for story in stories if (draft := drafts.of_story(session, story))]


def is_idle(room: Newsroom) -> bool:
    with room.db.read() as session:
        return not tasks.depths(session) and not deliveries.under_way(session, room.now())


def state(room: Newsroom, run_id: str) -> Checkpoint:
    with room.db.read() as session:
        return checkpoint.of_run(session, run_id, room.now())


def recent(room: Newsroom, limit: int = 10) -> list[Checkpoint]:
    """The latest runs, and any older one that is unfinished."""
    with room.db.read() as session:
        ids = {run.id for run in tasks.recent_runs(session, limit)}
        ids |= {task.run_id for task in tasks.in_states(session)}
        found = [checkpoint.of_run(session, run_id, room.now()) for run_id in ids]
    return sorted(found, key=lambda run: run.started_at, reverse=True)


def control(room: Newsroom, run_id: str, action: Action, by: str) -> None:
    """A pause lets running stages finish. A retry redoes only what failed or was aborted."""
    with room.db.write() as session:
        run = tasks.get_run(session, run_id)
        touched = {task.draft_id for task in tasks.of_run(session, run_id) if task.draft_id}
        locked = {id_: drafts.get(session, id_, lock=True) for id_ in sorted(touched)}
        session.expire_all()
        discarded = {draft.id for draft in locked.values() if draft.discarded}
        work = [
            task
            for task in tasks.of_run(session, run_id)
            if task.state in _ACTS_ON[action] and task.draft_id not in discarded
        ]
        if not work:
            raise WartaError(msg("This run has no work that this applies to."))
        run.paused = action == "pause"
        for task in work:
            if action == "abort":
                scheduling.abort(room, task)
            elif action == "pause" and task.state is TaskState.QUEUED:
                task.state = TaskState.PAUSED
            elif task.state is not TaskState.RUNNING:
                if task.state is TaskState.FAILED:  # or the cache would repeat the bad replies
                    task.order = task.order.model_copy(update={"salt": scheduling.new_salt()})
                scheduling.enqueue(room, session, task)
        for draft in locked.values():
            draft_state.refresh(room, session, draft)
        run_files.rewrite_after_commit(room, session, run_id)
    log.info("run controlled", run_id=run_id, action=action, by=by)


def _activity(task: Task) -> Activity:
    return Activity(
        run_id=task.run_id,
        stage=task.stage,
        state=task.state,
        draft_id=task.draft_id,
        done=task.steps_done,
        total=task.steps_total,
        error=task.error,
        finished_at=task.finished_at,
    )

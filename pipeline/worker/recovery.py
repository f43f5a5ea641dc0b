"""Finds work that no workflow will finish: after a restore, a full disk or a long outage."""

import structlog

from core.contracts.work import UNDER_WAY, TaskState
from core.messages import msg
from pipeline import notices
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.runs import run_files
from pipeline.stages import scheduling
from pipeline.store import drafts, notice_log, tasks

log = structlog.get_logger()


def requeue(room: Newsroom) -> None:
    alive = ["ENQUEUED", "DELAYED", "PENDING"]
    # DBOS waits out Postgres. On SQLite, a workflow that died of a full disk could not record
    # that either, and reads as running for ever. Any that did survive is fenced off.
    if room.db.is_sqlite and room.db.write_failed.is_set():
        room.db.write_failed.clear()
        alive.remove("PENDING")
    _requeue_tasks(room, alive)
    _requeue_notices(room, alive)


def _requeue_tasks(room: Newsroom, alive: list[str]) -> None:
    with room.db.read() as session:
        waiting = tasks.in_states(session, UNDER_WAY)
    if not waiting:
        return
    workflows = room.jobs.client.list_workflows(
        workflow_ids=[task.workflow_id for task in waiting], load_input=False, load_output=False
    )
    status = {workflow.workflow_id: workflow.status for workflow in workflows}
    for seen in waiting:
        if status.get(seen.workflow_id) in alive:
            continue
        with room.db.write() as session:
            if (task := scheduling.held(session, seen.id, seen.workflow_id)) is None:
                continue
            log.warning("task was stranded", run_id=task.run_id, stage=task.stage)
            run_files.rewrite_after_commit(room, session, task.run_id)
            if status.get(task.workflow_id) != "MAX_RECOVERY_ATTEMPTS_EXCEEDED":
                scheduling.enqueue(room, session, task)
                continue
            task.state, task.finished_at = TaskState.FAILED, room.now()
            task.error = msg("Warta stopped each time it tried this. Look at the log, then rerun.")
            if task.draft_id:
                draft_state.refresh(room, session, drafts.get(session, task.draft_id))


def _requeue_notices(room: Newsroom, alive: list[str]) -> None:
    with room.db.read() as session:
        waiting = notice_log.waiting(session)
    for notice in waiting:
        if not room.jobs.client.list_workflows(
            workflow_id_prefix=notices.workflow_prefix(notice.id), status=alive, load_output=False
        ):
            with room.db.write() as session:
                notices.enqueue(room, session, notice.id, attempt=0)

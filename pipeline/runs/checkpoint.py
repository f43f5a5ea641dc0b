"""Where a run stands, worked out from its tasks and deliveries."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy.orm import Session

from core.contracts.base import UPLOAD_STAGE, Contract, Stage
from core.contracts.drafts import IN_TROUBLE, DraftState
from core.contracts.work import UNDER_WAY, TaskState
from core.messages import Message, msg
from core.text.hashing import digest
from pipeline.store import deliveries, drafts, tasks
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.tasks import Task

RunState = Literal["running", "paused", "failed", "aborted", "done"]


class StageProgress(Contract):
    stage: Stage
    states: dict[str, int]  # how many of its tasks or deliveries are in each state
    attempts: int
    output_hash: str | None


class Checkpoint(Contract):
    run_id: str
    time: datetime
    started_at: datetime
    started_by: str
    state: RunState
    active_stages: list[Stage]
    stages: list[StageProgress]
    checks_passed: int  # hand-offs that passed their guards and their contract
    last_error: Message | None
    pending_actions: list[Message]
    draft_ids: list[int]

    def readable(self) -> dict[str, object]:
        """For programs, with each message as an English sentence."""
        return {
            **self.model_dump(mode="json"),
            "last_error": str(self.last_error) if self.last_error else None,
            "pending_actions": [str(action) for action in self.pending_actions],
        }


def of_run(session: Session, run_id: str, now: datetime) -> Checkpoint:
    made, sent = drafts.of_run(session, run_id), deliveries.current_of_run(session, run_id)
    return from_rows(session, run_id, made, sent, now)


def from_rows(
    session: Session, run_id: str, made: Sequence[Draft], sent: Sequence[Delivery], now: datetime
) -> Checkpoint:
    """For a caller that has already read the run's drafts and their current posts."""
    run, work = tasks.get_run(session, run_id), tasks.of_run(session, run_id)
    discarded = {draft.id for draft in made if draft.discarded}
    work = [t for t in work if not (t.state is TaskState.FAILED and t.draft_id in discarded)]
    state = _state(work, run.paused)
    errors = [d.error for d in sent if d.error] + [t.error for t in work if t.error]
    under_way = {t.stage for t in work if t.state in UNDER_WAY}
    under_way |= {UPLOAD_STAGE[d.platform] for d in sent if d.state in ("queued", "sending")}
    return Checkpoint(
        run_id=run.id,
        time=now,
        started_at=run.started_at,
        started_by=run.started_by,
        state=state,
        active_stages=[stage for stage in Stage if stage in under_way],
        stages=[_progress(stage, work, sent) for stage in Stage],
        checks_passed=sum(task.state is TaskState.DONE for task in work),
        last_error=errors[-1] if errors else None,
        pending_actions=_pending(state, made),
        draft_ids=[draft.id for draft in made],
    )


def _state(work: Sequence[Task], paused: bool) -> RunState:
    states = {task.state for task in work}
    if TaskState.PAUSED in states or (paused and TaskState.RUNNING in states):
        return "paused"
    if states.intersection(UNDER_WAY):
        return "running"
    if TaskState.FAILED in states:
        return "failed"
    return "aborted" if TaskState.ABORTED in states else "done"


def _progress(stage: Stage, work: Sequence[Task], sent: Sequence[Delivery]) -> StageProgress:
    own = [task for task in work if task.stage is stage]
    uploads = [delivery for delivery in sent if UPLOAD_STAGE[delivery.platform] is stage]
    outputs = [t.output_hash for t in own if t.output_hash]
    outputs += [delivery.post_url for delivery in uploads if delivery.post_url]
    return StageProgress(
        stage=stage,
        states=Counter([task.state.value for task in own] + [d.state.value for d in uploads]),
        attempts=sum(task.attempts for task in own) + len(uploads),
        output_hash=digest(outputs)[:16] if outputs else None,
    )


def _pending(state: RunState, made: Sequence[Draft]) -> list[Message]:
    actions = []
    if state == "paused":
        actions.append(msg("Resume or abort this run."))
    if state == "failed":
        actions.append(msg("Retry this run once the cause of its error is gone."))
    for draft in made:
        if draft.state is DraftState.READY:
            actions.append(msg("Review draft {id}.", id=draft.id))
        elif draft.state in IN_TROUBLE:
            actions.append(msg("Decide on the posts of draft {id}.", id=draft.id))
    return actions

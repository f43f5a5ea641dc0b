"""Runs, and the tasks that they are made of: one stage's work, done once."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, exists, func, select
from sqlalchemy.orm import Mapped, Session, aliased, mapped_column, undefer

from core.contracts.base import Stage
from core.contracts.work import OPEN_STATES, UNDER_WAY, TaskOrder, TaskState
from core.messages import Message, WartaError, msg
from pipeline.store.base import Table, Validated
from pipeline.store.drafts import UNDECIDED, Draft


class Run(Table):
    __tablename__ = "runs"

    id: Mapped[str] = mapped_column(primary_key=True)
    started_by: Mapped[str]
    started_at: Mapped[datetime] = mapped_column(index=True)
    paused: Mapped[bool] = mapped_column(default=False)


class Task(Table):
    __tablename__ = "tasks"
    __table_args__ = (Index(None, "stage", "state", "finished_at"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    run_id: Mapped[str] = mapped_column(ForeignKey("runs.id"), index=True)
    draft_id: Mapped[int | None] = mapped_column(ForeignKey("drafts.id"), index=True)
    stage: Mapped[Stage]
    state: Mapped[TaskState] = mapped_column(index=True)
    order: Mapped[TaskOrder] = mapped_column(Validated(TaskOrder))
    workflow_id: Mapped[str] = mapped_column(default="")
    replaced: Mapped[bool] = mapped_column(default=False)  # by a later task, while it was open
    attempts: Mapped[int] = mapped_column(default=0)
    steps_done: Mapped[int] = mapped_column(default=0)
    steps_total: Mapped[int] = mapped_column(default=0)
    input_hash: Mapped[str | None]
    output_hash: Mapped[str | None]
    output: Mapped[Any] = mapped_column(JSON(none_as_null=True), nullable=True, deferred=True)
    error: Mapped[Message | None]
    outage: Mapped[bool] = mapped_column(default=False)  # the error is not this story's own
    produced: Mapped[int] = mapped_column(default=0)  # items, stories or parts
    queued_at: Mapped[datetime]
    finished_at: Mapped[datetime | None] = mapped_column(index=True)

    @property
    def slot(self) -> tuple[int | None, Stage, str | None]:
        """A later task in the same slot takes this one's place."""
        return self.draft_id, self.stage, self.order.caption

    @property
    def part(self) -> str:
        """What it works on. The editor agent works on the caption that it reads."""
        return self.order.caption or self.stage


def get_run(session: Session, run_id: str) -> Run:
    run = session.get(Run, run_id)
    if run is None:
        raise WartaError(msg("There is no run {id}.", id=run_id))
    return run


def recent_runs(session: Session, limit: int) -> list[Run]:
    return list(session.scalars(select(Run).order_by(Run.started_at.desc()).limit(limit)))


def _latest(session: Session, *conditions: Any) -> list[Task]:
    tasks = session.scalars(select(Task).where(*conditions, ~Task.replaced).order_by(Task.id))
    return list({task.slot: task for task in tasks}.values())


def of_run(session: Session, run_id: str) -> list[Task]:
    return _latest(session, Task.run_id == run_id)


def of_draft(session: Session, draft_id: int) -> list[Task]:
    return _latest(session, Task.draft_id == draft_id)


def still_open(session: Session, draft_id: int) -> list[Task]:
    return [task for task in of_draft(session, draft_id) if task.state in OPEN_STATES]


def with_output(session: Session, run_id: str, stage: Stage) -> list[Task]:
    query = select(Task).where(Task.run_id == run_id, Task.stage == stage)
    tasks = session.scalars(query.options(undefer(Task.output)).order_by(Task.id))
    return [task for task in tasks if task.output is not None]


def in_states(session: Session, states: Sequence[TaskState] = OPEN_STATES) -> list[Task]:
    return list(session.scalars(select(Task).where(Task.state.in_(states)).order_by(Task.id)))


def last_ended(session: Session, stage: Stage, state: TaskState) -> Task | None:
    query = select(Task).where(Task.stage == stage, Task.state == state)
    return session.scalar(query.order_by(Task.finished_at.desc()).limit(1))


def standing_failures(session: Session, since: datetime) -> list[Task]:
    """Failed tasks that no later one has made good, and whose draft still waits. Oldest first."""
    later = aliased(Task)
    made_good = exists().where(
        later.stage == Task.stage,
        later.state == TaskState.DONE,
        later.finished_at > Task.finished_at,
    )
    query = (
        select(Task)
        .outerjoin(Draft, Draft.id == Task.draft_id)
        .where(Task.state == TaskState.FAILED, Task.finished_at >= since)
        .where(Draft.state.in_(UNDECIDED) | (Task.draft_id.is_(None) & ~made_good))
    )
    failed = list(session.scalars(query.order_by(Task.finished_at)))
    drafts = {task.draft_id for task in failed}
    latest = {task.id for task in _latest(session, Task.draft_id.in_(drafts - {None}))}
    return [task for task in failed if task.draft_id is None or task.id in latest]


def depths(session: Session) -> dict[Stage, int]:
    waiting = Task.state.in_(UNDER_WAY)
    query = select(Task.stage, func.count()).where(waiting).group_by(Task.stage)
    return dict(session.execute(query).all())

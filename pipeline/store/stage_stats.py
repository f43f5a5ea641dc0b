"""The record of work that Health is judged from. Every query is bounded by time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import case, func, select
from sqlalchemy.orm import Session

from core.contracts.base import UPLOAD_STAGE, Stage
from core.contracts.publishing import DeliveryState
from core.contracts.work import UNDER_WAY, TaskState
from core.monitoring.health import StageVisit
from pipeline.store.attempts import AgentAttempt
from pipeline.store.delivery_tables import Delivery
from pipeline.store.tasks import Task, standing_failures

_OUT = (DeliveryState.POSTED, DeliveryState.OUTBOX)


@dataclass
class AgentRecord:
    agent: str
    prompt_version: str
    attempts: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    retried: int = 0  # first attempts that were tried again
    rescued: int = 0  # of those, how many a later attempt put right


def visits(session: Session, since: datetime, now: datetime) -> dict[Stage, list[StageVisit]]:
    found: dict[Stage, list[StageVisit]] = defaultdict(list)
    task = select(
        Task.id,
        Task.stage,
        Task.state,
        Task.queued_at,
        Task.finished_at,
        Task.outage,
        Task.produced,
    )
    standing = {each.id for each in standing_failures(session, since)}
    for condition in (Task.finished_at >= since, Task.state.in_(UNDER_WAY)):
        for row in session.execute(task.where(condition)):
            id_, stage, state, arrived, left, outage, produced = row
            failed = state is TaskState.FAILED
            if state is not TaskState.ABORTED:
                found[stage].append(
                    StageVisit(
                        arrived, left, failed, failed and outage, produced, id_ not in standing
                    )
                )

    post = select(Delivery.platform, Delivery.state, Delivery.due_at, Delivery.settled_at)
    for platform, fate, due, left in session.execute(post.where(Delivery.settled_at >= since)):
        out = fate in _OUT
        if out or fate is DeliveryState.FAILED:
            visit = StageVisit(min(due, left or due), left, not out, produced=int(out))
            found[UPLOAD_STAGE[platform]].append(visit)
    # A schedule, a rate limit or a wait for an editor is no stall: only overdue work counts.
    overdue = select(Delivery.platform, Delivery.wake_at).where(Delivery.wake_at <= now)
    for platform, wake_at in session.execute(overdue):
        found[UPLOAD_STAGE[platform]].append(StageVisit(wake_at or now))
    return found


def last_output(session: Session, stage: Stage) -> datetime | None:
    for platform, upload in UPLOAD_STAGE.items():
        if stage is upload:
            # Put as NOT IN, SQLite walks back in time instead of sorting every post by state.
            others = [state for state in DeliveryState if state not in _OUT]
            out = Delivery.settled_at.is_not(None) & Delivery.state.not_in(others)
            query = select(Delivery.settled_at).where(out, Delivery.platform == platform)
            return session.scalar(query.order_by(Delivery.settled_at.desc()).limit(1))
    done = (Task.stage == stage) & (Task.state == TaskState.DONE)
    return session.scalar(select(func.max(Task.finished_at)).where(done))


def outputs(session: Session, start: datetime, end: datetime) -> dict[Stage, int]:
    made = select(Task.stage, func.sum(Task.produced)).where(Task.finished_at.between(start, end))
    sent = select(Delivery.platform, func.sum(case((Delivery.state.in_(_OUT), 1), else_=0)))
    sent = sent.where(Delivery.settled_at.between(start, end)).group_by(Delivery.platform)
    return {
        **{stage: count or 0 for stage, count in session.execute(made.group_by(Task.stage))},
        **{UPLOAD_STAGE[platform]: count for platform, count in session.execute(sent)},
    }


def first_record(session: Session) -> datetime | None:
    return session.scalar(select(func.min(Task.finished_at)))


def agent_records(session: Session, since: datetime) -> Sequence[AgentRecord]:
    row = AgentAttempt
    query = select(row.agent, row.prompt_version, row.number, row.fault, row.outcome, func.count())
    kinds = query.selected_columns[:-1]
    query = query.where(row.at >= since).group_by(*kinds).order_by(*kinds)
    records: dict[tuple[str, str], AgentRecord] = {}
    for agent, version, number, fault, outcome, count in session.execute(query):
        record = records.setdefault((agent, version), AgentRecord(agent, version))
        record.attempts += count
        record.retried += count * (number == 1 and outcome == "retried")
        record.rescued += count * (number > 1 and outcome == "accepted")
        if fault:
            record.faults[fault] += count
    return list(records.values())

"""How the whole line is doing, and the one sentence that says so."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from core.contracts.base import Stage
from core.contracts.drafts import DraftState
from core.messages import Message, msg
from core.monitoring.health import COMPARED_DAYS, COMPARED_SPAN, HOUR, Level, StageHealth, judge
from core.monitoring.remedies import remedy
from pipeline.monitoring import damage, disk, failing_chores, overtaken_posts, secret_key
from pipeline.monitoring.connections import Connection, connections
from pipeline.newsroom import Newsroom
from pipeline.publishing import loose_ends, pause_reasons
from pipeline.runs import backpressure
from pipeline.spending import caps
from pipeline.spending.caps import Budget
from pipeline.store import delivery_search, drafts, sources, stage_stats, tasks, workers
from pipeline.store.workers import DEAD_AFTER_SECONDS

_SHOWN_DRAFTS = 10


@dataclass(frozen=True)
class Concern:
    level: Level
    message: Message
    page: str | None = None  # where it is put right


@dataclass(frozen=True)
class Health:
    stages: list[StageHealth]
    concerns: list[Concern]  # the gravest first
    workers: int
    heartbeat: datetime | None
    awaiting_review: int
    held_back: Message | None  # why automatic work is paused
    connections: list[Connection]
    budgets: list[Budget]

    @property
    def level(self) -> Level:
        if self.concerns:
            return self.concerns[0].level
        return "ok" if any(stage.has_data for stage in self.stages) else "no_data"

    @property
    def summary(self) -> Message:
        if self.concerns:
            return self.concerns[0].message
        if self.level == "no_data":
            return msg("Nothing has run in the past day, so there is nothing to judge.")
        return msg("All is normal.")


def of_stages(room: Newsroom, session: Session) -> list[StageHealth]:
    now, first = room.now(), stage_stats.first_record(session)
    visits = stage_stats.visits(session, now - timedelta(days=1), now)
    ends = [now - timedelta(days=back + 1) for back in range(COMPARED_DAYS)]
    usual = [
        stage_stats.outputs(session, end - COMPARED_SPAN, end)
        for end in ends
        if first and first <= end - COMPARED_SPAN
    ]
    return [
        judge(
            stage,
            visits[stage],
            stage_stats.last_output(session, stage),
            [day.get(stage, 0) for day in usual],
            now,
            timedelta(minutes=room.environment.stall_minutes),
        )
        for stage in Stage
    ]


def live_workers(room: Newsroom, session: Session) -> int:
    fresh = room.now() - timedelta(seconds=2 * DEAD_AFTER_SECONDS)
    return sum(not each.stopped and each.seen_at > fresh for each in workers.everyone(session))


def assess(room: Newsroom) -> Health:
    linked = connections(room)
    with room.db.read() as session:
        stages, budgets = of_stages(room, session), caps.budgets(room, session)
        alive = live_workers(room, session)
        concerns = [
            *_about_disk(room),
            *_about_key(room, session),
            *_about_workers(alive, stages),
            *_about_stages(session, stages, room.now()),
            *(Concern("alert", each) for each in failing_chores.problems(room, session).values()),
            *_about_connections(linked),
            *_about_posts(session),
            *_about_sources(session),
            *(
                Concern("warning", budget.summary, "settings")
                for budget in budgets
                if budget.is_low
            ),
        ]
        held_back = backpressure.polling_held(room, session)
        if room.preferences().draft_ahead:
            held_back = held_back or backpressure.drafting_held(room, session)
        return Health(
            stages=stages,
            concerns=sorted(concerns, key=lambda concern: concern.level != "alert"),
            workers=alive,
            heartbeat=max((each.seen_at for each in workers.everyone(session)), default=None),
            awaiting_review=drafts.count(session, [DraftState.READY]),
            held_back=held_back,
            connections=linked,
            budgets=budgets,
        )


def _about_disk(room: Newsroom) -> Iterator[Concern]:
    for fault in filter(None, (damage.last_found(room), disk.problem(room))):
        yield Concern("alert", fault)


def _about_key(room: Newsroom, session: Session) -> Iterator[Concern]:
    if lost := secret_key.unreadable(room, session):
        yield Concern("alert", lost, "settings")
    if weakness := room.vault.weakness:
        yield Concern("warning", weakness)


def _about_workers(alive: int, stages: list[StageHealth]) -> Iterator[Concern]:
    if not alive:
        level: Level = "alert" if any(stage.depth for stage in stages) else "warning"
        yield Concern(level, msg("No worker is running. Start Warta, or a worker."))


def _about_stages(session: Session, stages: list[StageHealth], now: datetime) -> Iterator[Concern]:
    failures = {task.stage: task for task in tasks.standing_failures(session, now - HOUR)}
    for health in stages:
        for alert in health.alerts:
            level: Level = "warning" if alert.kind == "slow" else "alert"
            yield Concern(
                level, msg("{fault} {fix}", fault=alert.message, fix=remedy(health.stage))
            )
        if (failed := failures.get(health.stage)) and failed.error:
            message = msg("{stage} failed: {error}", stage=health.stage.label, error=failed.error)
            yield Concern("warning", message)


def _about_connections(linked: list[Connection]) -> Iterator[Concern]:
    for each in linked:
        if each.state in ("broken", "warning"):
            message = msg("{name}: {problem}", name=each.title, problem=each.detail)
            yield Concern("alert" if each.state == "broken" else "warning", message, "settings")


def _about_posts(session: Session) -> Iterator[Concern]:
    for problem in overtaken_posts.problems(session).values():
        yield Concern("warning", problem, "published")
    troubled = delivery_search.load(session, delivery_search.drafts_in_trouble(session))
    concerns = [
        Concern(
            "alert" if end.misleads else "warning",
            msg("“{title}” needs a decision: {problem}", title=draft.title, problem=end.message),
            "published",
        )
        for draft, sent, by_hand in troubled
        for end in loose_ends.of(sent, by_hand)[:1]
    ]
    yield from sorted(concerns, key=lambda concern: concern.level != "alert")[:_SHOWN_DRAFTS]
    if reason := pause_reasons.reason(session):
        yield Concern("warning", reason, "published")


def _about_sources(session: Session) -> Iterator[Concern]:
    enabled = [source for source in sources.every(session) if source.enabled]
    if failing := sum(source.error is not None for source in enabled):
        message = msg("Failing sources: {failing} of {total}.", failing=failing, total=len(enabled))
        yield Concern("warning", message, "sources")

"""Judges each stage from the record of its work. No data is not green."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import fmean
from typing import Literal

from core.contracts.base import Stage
from core.messages import Message, msg

Level = Literal["ok", "no_data", "warning", "alert"]

HOUR = timedelta(hours=1)
GROWTH_MINUTES = 5
COMPARED_SPAN = timedelta(hours=3)
COMPARED_DAYS = 7
DROP = 0.3
LEAST_USUAL_OUTPUT = 20


@dataclass(frozen=True)
class StageVisit:
    """One task's or delivery's way through a stage."""

    arrived: datetime
    left: datetime | None = None
    failed: bool = False
    outage: bool = False  # it failed because a service is down, so nothing came out
    produced: int = 0
    dealt_with: bool = False  # it failed, but has been redone or is no longer wanted

    def is_inside(self, moment: datetime) -> bool:
        return self.arrived <= moment and (self.left is None or moment < self.left)


@dataclass(frozen=True)
class Alert:
    kind: Literal["stalled", "growing", "slow"]
    message: Message


@dataclass(frozen=True)
class Hour:
    end: datetime
    produced: int
    deepest: int
    error_rate: float | None


@dataclass(frozen=True)
class StageHealth:
    stage: Stage
    depth: int
    last_output: datetime | None
    hours: list[Hour]  # the past 24, oldest first
    alerts: list[Alert]
    has_data: bool
    is_failing: bool  # a failure of the past hour still stands

    @property
    def last_hour(self) -> Hour:
        return self.hours[-1]

    @property
    def level(self) -> Level:
        if any(alert.kind != "slow" for alert in self.alerts):
            return "alert"
        if self.alerts or self.is_failing:
            return "warning"
        return "ok" if self.has_data else "no_data"


def judge(
    stage: Stage,
    visits: Sequence[StageVisit],
    last_output: datetime | None,
    usual_outputs: Sequence[int],
    now: datetime,
    patience: timedelta,
) -> StageHealth:
    """`visits` cover the past day. `usual_outputs` are of the same hours on earlier days."""
    alerts = [
        _stalled(stage, visits, now, patience),
        _growing(stage, visits, now),
        _slow(stage, visits, usual_outputs, now),
    ]
    return StageHealth(
        stage=stage,
        depth=_depth(visits, now),
        last_output=last_output,
        hours=[_hour(visits, now - back * HOUR) for back in reversed(range(24))],
        alerts=[alert for alert in alerts if alert],
        has_data=any(visit.left for visit in visits),
        is_failing=any(
            p.failed and not p.dealt_with and p.left > now - HOUR for p in visits if p.left
        ),
    )


def _depth(visits: Sequence[StageVisit], moment: datetime) -> int:
    return sum(visit.is_inside(moment) for visit in visits)


def _hour(visits: Sequence[StageVisit], end: datetime) -> Hour:
    start = end - HOUR
    ended = [p for p in visits if p.left and start < p.left <= end]
    steps = [(p.arrived, 1) for p in visits if start < p.arrived <= end]
    depth = deepest = _depth(visits, start)
    for _, step in sorted(steps + [(p.left or end, -1) for p in ended]):
        depth += step
        deepest = max(deepest, depth)
    error_rate = fmean(p.failed for p in ended) if ended else None
    return Hour(end, sum(p.produced for p in ended), deepest, error_rate)


def _stalled(
    stage: Stage, visits: Sequence[StageVisit], now: datetime, patience: timedelta
) -> Alert | None:
    last_out = max((p.left for p in visits if p.left and not p.outage), default=None)
    unserved = [
        p.arrived
        for p in visits
        if p.left is None
        or (p.outage and not p.dealt_with and (last_out is None or p.left > last_out))
    ]
    if not unserved:
        return None
    silence = now - max(min(unserved), last_out or min(unserved))
    if silence < patience:
        return None
    message = msg(
        "{stage} has had work but given nothing for {minutes} minutes.",
        stage=stage.label,
        minutes=int(silence.total_seconds() // 60),
    )
    return Alert("stalled", message)


def _growing(stage: Stage, visits: Sequence[StageVisit], now: datetime) -> Alert | None:
    minutes = range(GROWTH_MINUTES, -1, -1)
    depths = [_depth(visits, now - timedelta(minutes=back)) for back in minutes]
    changes = [later - earlier for earlier, later in pairwise(depths)]
    # One burst is not growth: it must rise in most minutes and fall in none.
    if not depths[0] or min(changes) < 0 or sum(c > 0 for c in changes) <= GROWTH_MINUTES / 2:
        return None
    message = msg(
        "The queue of {stage} has grown for five minutes, to {depth}.",
        stage=stage.label,
        depth=depths[-1],
    )
    return Alert("growing", message)


def _slow(
    stage: Stage, visits: Sequence[StageVisit], usual_outputs: Sequence[int], now: datetime
) -> Alert | None:
    if len(usual_outputs) < COMPARED_DAYS or (usual := fmean(usual_outputs)) < LEAST_USUAL_OUTPUT:
        return None
    output = sum(p.produced for p in visits if p.left and p.left > now - COMPARED_SPAN)
    # Counts scatter by their square root, so a small one can fall 30% by chance alone.
    if usual - output < max(usual * DROP, 2 * math.sqrt(usual)):
        return None
    message = msg(
        "{stage} gave {output} in three hours, where {usual} is usual.",
        stage=stage.label,
        output=output,
        usual=round(usual),
    )
    return Alert("slow", message)

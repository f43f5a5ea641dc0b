from datetime import UTC, datetime, timedelta

import pytest

from core.contracts.base import Stage
from core.monitoring.health import StageVisit, judge

NOW = datetime(2027, 2, 12, 3, tzinfo=UTC)


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def done(minutes, produced=1):
    return StageVisit(ago(minutes + 0.1), ago(minutes), produced=produced)


def failed(minutes, outage):
    return StageVisit(ago(minutes + 3), ago(minutes), failed=True, outage=outage)


def judged(visits, usual=()):
    return judge(Stage.RESEARCH, visits, None, usual, NOW, timedelta(minutes=10))


@pytest.mark.parametrize(
    ("visits", "kinds", "level"),
    [
        ([], [], "no_data"),
        ([done(600)], [], "ok"),
        ([done(600), StageVisit(ago(9))], [], "ok"),
        ([done(600), StageVisit(ago(10))], ["stalled"], "alert"),
        ([done(2), StageVisit(ago(30))], [], "ok"),
        ([failed(8, outage=True)], ["stalled"], "alert"),
        ([failed(8, outage=True), done(1)], [], "warning"),
        ([failed(90, outage=False)], [], "ok"),
        ([done(1), *(StageVisit(ago(m + 0.5)) for m in range(7))], ["growing"], "alert"),
        ([done(600), StageVisit(ago(6)), *[StageVisit(ago(2))] * 40], [], "ok"),
    ],
)
def test_alerts(visits, kinds, level):
    health = judged(visits)
    assert ([alert.kind for alert in health.alerts], health.level) == (kinds, level)


@pytest.mark.parametrize(
    ("output", "usual", "is_slow"),
    [
        (70, [100] * 7, True),
        (71, [100] * 7, False),
        (0, [100] * 6, False),  # not a week's record yet
        (0, [5] * 7, False),  # too little to tell
        (14, [20] * 7, False),  # within chance
    ],
)
def test_throughput_against_the_same_hours_of_the_past_week(output, usual, is_slow):
    alerts = judged([done(30, produced=output), done(200, produced=500)], usual).alerts
    assert [alert.kind for alert in alerts] == ["slow"] * is_slow


def test_the_hours_behind_the_charts():
    hours = judged([done(5, 7), failed(5, outage=False), done(70, 2), StageVisit(ago(6))]).hours
    assert [(h.produced, h.deepest, h.error_rate) for h in hours[-3:]] == [
        (0, 0, None),
        (2, 1, 0),
        (7, 3, 0.5),
    ]

"""Health as Prometheus reads it. Every figure comes from the database, so it covers all workers."""

from collections.abc import Iterator, Mapping

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from pipeline.desk.health import Health

_ALERT_KINDS = ("stalled", "growing", "slow")


class HealthCollector(Collector):
    def __init__(self, health: Health) -> None:
        self._health = health

    def collect(self) -> Iterator[Metric]:
        health = self._health
        stages = {stage.stage.value: stage for stage in health.stages}
        yield _gauge(
            "queue_depth",
            "Tasks or deliveries waiting or in hand.",
            "stage",
            {name: stage.depth for name, stage in stages.items()},
        )
        yield _gauge(
            "throughput_per_hour",
            "Items, parts or posts put out in the past hour.",
            "stage",
            {name: stage.last_hour.produced for name, stage in stages.items()},
        )
        yield _gauge(
            "error_ratio",
            "Failed share of what ended in the past hour; absent if nothing did.",
            "stage",
            {name: stage.last_hour.error_rate for name, stage in stages.items()},
        )
        yield _gauge(
            "last_output_timestamp_seconds",
            "When the stage last put something out; absent if never.",
            "stage",
            {name: s.last_output.timestamp() for name, s in stages.items() if s.last_output},
        )
        alerts = GaugeMetricFamily("warta_alert", "1 while it holds.", labels=["stage", "kind"])
        for name, stage in stages.items():
            for kind in _ALERT_KINDS:
                alerts.add_metric([name, kind], any(alert.kind == kind for alert in stage.alerts))
        yield alerts
        yield _gauge(
            "connection_broken",
            "1 where a connection is set up but unusable.",
            "connection",
            {str(each.name): each.state == "broken" for each in health.connections},
        )
        budgets = {str(budget.name): budget for budget in health.budgets}
        yield _gauge(
            "spend_dollars",
            "Spent or reserved.",
            "period",
            {name: budget.spent for name, budget in budgets.items()},
        )
        yield _gauge(
            "spend_cap_dollars",
            "The cap on spend.",
            "period",
            {name: budget.cap for name, budget in budgets.items()},
        )
        yield GaugeMetricFamily("warta_workers", "Workers with a heartbeat.", health.workers)
        yield GaugeMetricFamily(
            "warta_drafts_awaiting_review", "Drafts that are ready.", health.awaiting_review
        )
        yield GaugeMetricFamily(
            "warta_backpressure", "1 while automatic work is paused.", bool(health.held_back)
        )


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float | None]) -> Metric:
    gauge = GaugeMetricFamily(f"warta_{name}", meaning, labels=[label])
    for key, value in values.items():
        if value is not None:
            gauge.add_metric([key], value)
    return gauge

"""`warta status` and `warta doctor`."""

import typer

from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit


def status(as_json: JsonFlag = False) -> None:
    """Shows the health of each stage and connection. Exits with 1 on an alert."""
    from pipeline.desk.health import assess
    from pipeline.monitoring import damage

    with opened() as room:
        damage.check(room)
        health = assess(room)
    value = {
        "level": health.level,
        "summary": str(health.summary),
        "concerns": [str(concern.message) for concern in health.concerns],
        "workers": health.workers,
        "stages": [
            {
                "stage": stage.stage,
                "level": stage.level,
                "queue_depth": stage.depth,
                "throughput_per_hour": stage.last_hour.produced,
                "error_ratio": stage.last_hour.error_rate,
                "last_output": stage.last_output,
            }
            for stage in health.stages
        ],
        "connections": [
            {"name": each.name, "state": each.state, "detail": str(each.detail)}
            for each in health.connections
        ],
    }
    lines = [str(health.summary), *(str(concern.message) for concern in health.concerns[1:]), ""]
    lines += [
        f"{s.stage:<12} {s.level:<8} {s.depth} queued, {s.last_hour.produced} out in the past hour"
        for s in health.stages
    ]
    lines += ["", *(f"{c.name:<12} {c.state:<8} {c.detail}" for c in health.connections)]
    emit(as_json, value, lines)
    raise typer.Exit(1 if health.level == "alert" else 0)


def doctor(as_json: JsonFlag = False) -> None:
    """Checks the set-up, and tries each account and model. Posts nothing and spends little."""
    from pipeline.monitoring.doctor import examine

    with opened() as room:
        results = examine(room)
    value = [{"check": r.name, "state": r.state, "detail": str(r.detail)} for r in results]
    emit(as_json, value, (f"{r.state:<8} {r.name:<12} {r.detail}" for r in results))
    raise typer.Exit(1 if any(result.state == "broken" for result in results) else 0)

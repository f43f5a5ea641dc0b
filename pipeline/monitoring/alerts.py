"""One notice when a part of the line gets into trouble, and one when it is out of it."""

from core.contracts.base import UPLOAD_STAGE, Stage
from core.messages import Message, msg
from core.monitoring.remedies import remedy
from pipeline.monitoring import health
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store import key_values
from pipeline.store.database import lock

# One hung model stalls several stages at once. That is one incident, so they share a notice.
_INCIDENTS: dict[str, tuple[Message, tuple[Stage, ...]]] = {
    "collecting": (msg("Collecting news"), (Stage.SCRAPE,)),
    "drafting": (
        msg("Screening and drafting"),
        tuple(s for s in Stage if s is not Stage.SCRAPE and s not in UPLOAD_STAGE.values()),
    ),
    "publishing": (msg("Publishing"), tuple(UPLOAD_STAGE.values())),
}


def announce(room: Newsroom) -> None:
    with room.db.read() as session:
        stages = health.of_stages(room, session)
    with room.db.write() as session:
        lock(session, "alerts")
        before: dict[str, str] = key_values.get(session, "incidents", {})
        now_open = {}
        for name, (title, members) in _INCIDENTS.items():
            alerts = [(s.stage, alert) for s in stages if s.stage in members for alert in s.alerts]
            # A lull is its own incident, so that it cannot hide a stall that follows it.
            for key, is_lull in ((name, False), (f"{name}-slow", True)):
                own = [(stage, a) for stage, a in alerts if (a.kind == "slow") is is_lull]
                if own and key in before:
                    now_open[key] = before[key]
                elif own:
                    now_open[key] = room.now().isoformat()
                    stage, alert = own[0]
                    message = msg(
                        "{fault} {fix} Runbook: docs/runbook.md#{section}",
                        fault=alert.message,
                        fix=remedy(stage),
                        section=stage.value,
                    )
                    notify(room, session, f"alert:{key}:{now_open[key]}", message, link="/health")
                elif key in before:
                    over = msg("{part}: the alert is over.", part=title)
                    notify(room, session, f"recovered:{key}:{before[key]}", over, link="/health")
        if now_open != before:
            key_values.put(session, "incidents", now_open)

"""What the Health page, `warta status` and the probes read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy.exc import OperationalError

from core.messages import Message
from pipeline import health
from pipeline.health import Health, assess
from pipeline.newsroom import Newsroom
from pipeline.store import spend, traffic
from pipeline.store.database import trouble
from pipeline.store.traffic import AgentRecord

__all__ = ["AgentRecord", "Health", "assess"]

WEEK = timedelta(days=7)


@dataclass
class DaySpend:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0


def is_up(room: Newsroom) -> bool:
    with room.db.read() as session:
        return health.live_workers(room, session) > 0


def storage_trouble(error: Exception) -> Message | None:
    """Words for an error that only means that the database is full or away."""
    return trouble(error) if isinstance(error, OperationalError) else None


def agent_records(room: Newsroom) -> Sequence[AgentRecord]:
    with room.db.read() as session:
        return traffic.agent_records(session, room.now() - WEEK)


def week_spend(room: Newsroom) -> dict[date, DaySpend]:
    """By the outlet's day, newest first."""
    zone, days = room.preferences().zone, defaultdict[date, DaySpend](DaySpend)
    start = (room.now() - WEEK).astimezone(zone).replace(hour=0, minute=0, second=0)
    with room.db.read() as session:
        for charge in reversed(spend.since(session, start)):
            day = days[charge.at.astimezone(zone).date()]
            day.calls += 1
            day.input_tokens += charge.input_tokens
            day.output_tokens += charge.output_tokens
            day.dollars += charge.dollars
    return days

"""What the Health page, `warta status` and the probes read."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy.exc import DatabaseError, OperationalError

from core.messages import Message, WartaError, msg
from pipeline.accounts.probes import Result
from pipeline.desk.settings import require_owner
from pipeline.monitoring import health, models
from pipeline.monitoring.health import Health, assess
from pipeline.monitoring.models import ModelState
from pipeline.newsroom import Newsroom
from pipeline.store import ledger, stage_stats
from pipeline.store.database import trouble
from pipeline.store.ledger import Totals
from pipeline.store.stage_stats import AgentRecord

__all__ = ["AgentRecord", "Health", "ModelState", "Totals", "assess"]

DAY, WEEK = timedelta(days=1), timedelta(days=7)


def is_up(room: Newsroom) -> bool:
    with room.db.read() as session:
        return health.live_workers(room, session) > 0


def test_model(room: Newsroom, by: str, model: str) -> Result:
    require_owner(room, by)
    for state in (*models.writers(room), *models.painters(room)):
        if state.model == model:
            return models.test(room, state)
    raise WartaError(
        msg("The model {choice} is not connected. Connect it in Settings.", choice=model)
    )


def test_new_writers(room: Newsroom, by: str) -> None:
    """Those that have not been called with their present address and key."""
    require_owner(room, by)
    for state in models.writers(room):
        if state.called_at is None:
            models.test(room, state)


def storage_trouble(error: Exception) -> Message | None:
    """Words for an error that only means that the database is full, away or damaged."""
    if isinstance(error, DatabaseError) and (
        isinstance(error, OperationalError) or type(error) is DatabaseError
    ):
        return trouble(error)
    return None


def agent_records(room: Newsroom) -> Sequence[AgentRecord]:
    with room.db.read() as session:
        return stage_stats.agent_records(session, room.now() - WEEK)


def week_spend(room: Newsroom) -> dict[date, Totals]:
    """By the outlet's day, newest first."""
    today = room.now().astimezone(room.preferences().zone)
    midnight = today.replace(hour=0, minute=0, second=0, microsecond=0)
    starts = (midnight - back * DAY for back in range(WEEK.days + 1))
    with room.db.read() as session:
        days = {start.date(): ledger.totals(session, start, start + DAY) for start in starts}
    return {day: totals for day, totals in days.items() if totals.calls}

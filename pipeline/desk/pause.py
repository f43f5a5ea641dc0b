"""The switch that stops all publishing."""

from dataclasses import dataclass
from datetime import datetime

import structlog

from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch, pause_reasons
from pipeline.publishing.after_restore import Comparison, compare_with_accounts
from pipeline.store import pause_switch
from pipeline.store.database import upsert
from pipeline.store.pause_switch import Pause

__all__ = ["Comparison", "Paused", "compare_with_accounts", "pause", "resume", "status"]

log = structlog.get_logger()


@dataclass(frozen=True)
class Paused:
    by: str
    at: datetime
    reason: Message
    awaits_comparison: bool  # after a restore: `compare_with_accounts` must succeed first


def status(room: Newsroom) -> Paused | None:
    with room.db.read() as session:
        row, reason = pause_switch.get(session), pause_reasons.reason(session)
    if row is None or reason is None:
        return None
    return Paused(row.paused_by, row.paused_at, reason, row.awaits_comparison)


def pause(room: Newsroom, by: str) -> None:
    """A request that is already on its way is finished. Whatever falls due is held."""
    with room.db.write() as session:
        row = upsert(session, Pause).values(paused_by=by, paused_at=room.now())
        session.execute(row.on_conflict_do_nothing())


def resume(room: Newsroom, by: str) -> None:
    """What the pause held goes out if it is still in time, and is held as late if not."""
    with room.db.write() as session:
        if row := pause_switch.get(session):
            if row.awaits_comparison:
                raise WartaError(
                    msg(
                        "The data was restored from a backup, so some drafts may have been posted"
                        " since. Compare them with the accounts first."
                    )
                )
            session.delete(row)
    dispatch.requeue_paused(room)
    log.info("publishing resumed", by=by)

"""Why publishing is paused, and the pause that follows a restore."""

from datetime import datetime

from sqlalchemy.orm import Session

from core.messages import Message, msg
from pipeline.store import pause
from pipeline.store.pause import Pause

RESTORE = "restore"  # stands where a person's name would


def reason(session: Session) -> Message | None:
    row = pause.get(session)
    if row is None:
        return None
    if row.awaits_comparison:
        waiting = msg(
            "Publishing is paused until the restored drafts are compared with the accounts."
        )
        error = row.comparison_error
        return msg("{first} {second}", first=waiting, second=error) if error else waiting
    if row.paused_by == RESTORE:
        return msg("Publishing is paused after a restore. Look at Published, then resume it.")
    return msg("{name} paused publishing.", name=row.paused_by)


def pause_after_restore(session: Session, now: datetime) -> None:
    """Call it before any worker starts on the restored data."""
    row = Pause(id=1, paused_by=RESTORE, paused_at=now, awaits_comparison=True)
    row.compared_at = row.comparison_error = None
    session.merge(row)

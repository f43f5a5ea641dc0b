"""Why publishing is paused, and the pause that follows a restore."""

from datetime import datetime

from sqlalchemy.orm import Session

from core.messages import Message, msg
from pipeline.store import delivery_search, pause_switch
from pipeline.store.pause_switch import Pause

RESTORE = "restore"  # stands where a person's name would


def reason(session: Session) -> Message | None:
    row = pause_switch.get(session)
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
    return msg("Publishing was paused by {name}.", name=row.paused_by)


def pause_after_restore(session: Session, now: datetime) -> None:
    """Call it before any worker starts on the restored data."""
    row = pause_switch.get(session) or Pause()
    if not row.awaits_comparison:  # or else the backup was itself made before a comparison
        row.known_until = delivery_search.last_change(session)
    row.paused_by, row.paused_at, row.awaits_comparison = RESTORE, now, True
    row.compared_at = row.comparison_error = None
    session.add(row)

"""Periodic work. Each chore is harmless when repeated, and one worker takes each turn."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from pipeline import alerts, disk, failing_chores, renewals, retention, spend, stranded, watching
from pipeline.newsroom import Newsroom
from pipeline.publishing import comparing, dispatch
from pipeline.store import options
from pipeline.store.database import lock

log = structlog.get_logger()


@dataclass(frozen=True)
class ChoreList:
    """Lists run side by side, so that a slow service holds up only its own."""

    name: str
    chores: tuple[Callable[[Newsroom], object], ...]


_RECOVERY = ChoreList("recovery", (stranded.requeue, dispatch.pick_up_deliveries))
_WATCHING = ChoreList(
    "watching",
    (
        alerts.announce,
        watching.poll_sources,
        watching.draft_ahead,
        spend.warn_when_low,
        disk.warn_when_low,
    ),
)
_UPKEEP = ChoreList(
    "upkeep", (comparing.compare_after_restore, renewals.renew_tokens, retention.apply_daily)
)


def lists(watch: bool) -> tuple[ChoreList, ...]:
    return (_RECOVERY, _WATCHING, _UPKEEP) if watch else (_RECOVERY,)


def do(room: Newsroom, chore_list: ChoreList) -> None:
    if not _take_turn(room, chore_list):
        return
    failed = []
    for chore in chore_list.chores:
        try:
            chore(room)
        except Exception:
            log.exception("a chore failed, and will be tried again", chore=chore.__name__)
            failed.append(chore.__name__)
    failing_chores.record(room, chore_list.name, failed)


def _take_turn(room: Newsroom, chore_list: ChoreList) -> bool:
    name, now = f"chores:{chore_list.name}", room.now().timestamp()
    with room.db.write() as session:
        lock(session, name)
        if abs(now - options.get(session, name, 0)) < room.environment.chore_seconds * 0.9:
            return False
        options.put(session, name, now)
    return True

"""Periodic work. Each chore is harmless when repeated, and one worker takes each turn."""

from collections.abc import Callable
from dataclasses import dataclass

from pipeline import alerts, disk, renewals, retention, spend, stranded, watching
from pipeline.newsroom import Newsroom
from pipeline.publishing import comparing, dispatch
from pipeline.store import options
from pipeline.store.database import lock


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


def take_turn(room: Newsroom, chore_list: ChoreList) -> bool:
    name, now = f"chores:{chore_list.name}", room.now().timestamp()
    with room.db.write() as session:
        lock(session, name)
        if abs(now - options.get(session, name, 0)) < room.environment.chore_seconds * 0.9:
            return False
        options.put(session, name, now)
    return True

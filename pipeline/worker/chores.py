"""Periodic work. Each chore is harmless when repeated, and one worker takes each turn."""

from collections.abc import Callable
from dataclasses import dataclass

import structlog

from pipeline.accounts import renewals
from pipeline.monitoring import alerts, damage, disk, failing_chores, models, overtaken_posts
from pipeline.newsroom import Newsroom
from pipeline.publishing import after_restore, dispatch, lapsed_stories, switching
from pipeline.results import lessons, reading
from pipeline.spending import caps
from pipeline.store import key_values
from pipeline.store.database import lock
from pipeline.upkeep import retention
from pipeline.worker import polling, recovery

log = structlog.get_logger()


@dataclass(frozen=True)
class ChoreList:
    """Lists run side by side, so that a slow service holds up only its own."""

    name: str
    chores: tuple[Callable[[Newsroom], object], ...]


_RECOVERY = ChoreList("recovery", (recovery.requeue, dispatch.pick_up_deliveries))
_ACCOUNTS = ChoreList("accounts", (switching.follow_accounts,))
_WATCHING = ChoreList(
    "watching",
    (
        alerts.announce,
        overtaken_posts.warn_of_holds,
        lapsed_stories.close_tasks,
        polling.poll_sources,
        polling.draft_ahead,
        caps.warn_when_low,
        disk.warn_when_low,
    ),
)
_UPKEEP = ChoreList(
    "upkeep", (after_restore.compare_after_restore, renewals.renew_tokens, retention.apply_daily)
)
_CHECKS = ChoreList("checks", (damage.check_hourly, models.retest_failed_writers))
_RESULTS = ChoreList("results", (reading.read_due, lessons.learn_hourly))


def lists(watch: bool) -> tuple[ChoreList, ...]:
    return (_RECOVERY, _ACCOUNTS, *((_WATCHING, _UPKEEP, _CHECKS, _RESULTS) if watch else ()))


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
        if abs(now - key_values.get(session, name, 0)) < room.environment.chore_seconds * 0.9:
            return False
        key_values.put(session, name, now)
    return True

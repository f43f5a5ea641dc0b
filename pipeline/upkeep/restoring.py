"""Puts a backup in place, with publishing paused."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout
from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from core.messages import WartaError, msg
from pipeline.monitoring import health
from pipeline.newsroom import Newsroom
from pipeline.publishing.pause_reasons import pause_after_restore
from pipeline.store import backups, key_values, notice_log
from pipeline.store.accounts import Account
from pipeline.store.items import Item
from pipeline.store.key_values import Option
from pipeline.store.notice_log import NoticeState
from pipeline.store.workers import Worker


def restore(room: Newsroom, path: Path, *, replace: bool) -> Path | None:
    """Returns where the replaced data was saved, if there was any."""
    with ExitStack() as stack:
        backup = stack.enter_context(backups.opened(path))
        _keep_workers_out(room, stack)
        with room.db.read() as session:
            has_news = session.scalar(select(exists(Item)))
            is_new = not any(session.scalar(select(exists(t))) for t in (Item, Option, Account))
        if has_news and not replace:
            raise WartaError(
                msg("This desk already has news. Add --replace to back it up and replace it.")
            )
        earlier = None if is_new else backups.save(room.db, room.home / "backups", room.now())
        # Their workflows would act on rows that are about to mean something else.
        workflows = room.jobs.client.list_workflows(load_input=False, load_output=False)
        room.jobs.client.delete_workflows([each.workflow_id for each in workflows])
        with room.db.write() as session:
            with _keeping_people(session):
                backups.load(backup, session.connection())
            session.execute(delete(Worker))
            for notice in notice_log.waiting(session):  # it may have been sent since
                notice.state = NoticeState.OFF
            pause_after_restore(session, room.now())
    room.settle_secrets()
    return earlier


@contextmanager
def _keeping_people(session: Session) -> Iterator[None]:
    """An older list would let someone who has been removed back in through the provider."""
    changed = key_values.get(session, key_values.PEOPLE_CHANGED)
    people = key_values.get(session, "preferences", {}).get("members", {})
    yield
    if changed:
        restored = key_values.get(session, "preferences", {})
        key_values.put(session, "preferences", restored | {"members": people})
        key_values.put(session, key_values.PEOPLE_CHANGED, True)


def _keep_workers_out(room: Newsroom, stack: ExitStack) -> None:
    running = WartaError(msg("Warta is running on this database. Stop it and its workers first."))
    if room.db.worker_lock:
        try:
            stack.enter_context(room.db.worker_lock.acquire(timeout=0))
        except Timeout:
            raise running from None
        return
    with room.db.read() as session:
        if health.live_workers(room, session):
            raise running

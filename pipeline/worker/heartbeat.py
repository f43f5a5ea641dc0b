"""Each worker says that it is alive, and takes over the work of those that no longer do."""

import time
from collections.abc import Callable
from datetime import datetime

import structlog
from sqlalchemy import delete

from pipeline.newsroom import Newsroom
from pipeline.store import workers
from pipeline.store.workers import DEAD_AFTER_SECONDS, Worker

BEAT_SECONDS = 3

log = structlog.get_logger()


class Heartbeat:
    def __init__(self, room: Newsroom, own_id: str, recover: Callable[[list[str]], object]):
        self._room, self._own_id, self._recover = room, own_id, recover
        # Each peer's last beat and when we first saw it. Only our own clock is compared,
        # so machines whose clocks differ do not declare each other dead.
        self._seen: dict[str, tuple[datetime, float]] = {}
        self._last_beat = time.monotonic()

    def record(self, *, stopped: bool = False) -> None:
        with self._room.db.write() as session:
            session.merge(Worker(id=self._own_id, seen_at=self._room.now(), stopped=stopped))

    def beat(self) -> None:
        self.record()
        with self._room.db.read() as session:
            peers = [peer for peer in workers.everyone(session) if peer.id != self._own_id]
        now = time.monotonic()
        if now - self._last_beat > 2 * BEAT_SECONDS:
            self._seen.clear()  # the database was away, so the others could not beat either
        self._last_beat = now
        for peer in peers:
            if peer.id not in self._seen or self._seen[peer.id][0] != peer.seen_at:
                self._seen[peer.id] = peer.seen_at, now
            if peer.stopped or now - self._seen[peer.id][1] > DEAD_AFTER_SECONDS:
                self._take_over(peer)

    def _take_over(self, peer: Worker) -> None:
        log.info("taking over from a worker that is gone", worker=peer.id)
        self._recover([peer.id])
        with self._room.db.write() as session:
            gone = (Worker.id == peer.id) & (Worker.seen_at == peer.seen_at)
            session.execute(delete(Worker).where(gone))
        del self._seen[peer.id]

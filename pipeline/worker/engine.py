"""Starts and stops this process's workers."""

import importlib
import pkgutil
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import structlog
from dbos import DBOS, DBOSPortableJSONSerializer
from filelock import Timeout

import pipeline.worker.workflows
from pipeline import newsroom
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_server
from pipeline.queues import APP_VERSION, QUEUES
from pipeline.spending import metered_writer
from pipeline.store import data_folder
from pipeline.worker import chores
from pipeline.worker.heartbeat import BEAT_SECONDS, Heartbeat

APP_NAME = "warta"
POLL_SECONDS = 0.5
# Each queue's own poll is a transaction, so it is only the net under `_wake_waiting_queues`.
QUEUE_POLL_SECONDS = 10
FINISH_SECONDS = 10

log = structlog.get_logger()


@contextmanager
def running(room: Newsroom, *, watch: bool = True) -> Iterator[None]:
    """Serves the room. Without `watch`, nothing is fetched or drafted unasked.

    SQLite allows one working process. Any other leaves the work to it, and stands by.
    """
    with ExitStack() as stack:
        data_folder.require_room(room.home)
        newsroom.serve(room)
        stack.callback(newsroom.serve, None)
        working = stack.enter_context(ExitStack())

        def start_when_free() -> None:
            if room.jobs.wake:
                return
            with ExitStack() as started:
                try:
                    if room.db.worker_lock:
                        started.enter_context(room.db.worker_lock.acquire(timeout=0))
                except Timeout:
                    return
                started.enter_context(_workers(room, watch))
                working.push(started.pop_all())

        start_when_free()
        stack.enter_context(_repeating(start_when_free, POLL_SECONDS))
        yield


@contextmanager
def _workers(room: Newsroom, watch: bool) -> Iterator[None]:
    for module in pkgutil.iter_modules(
        pipeline.worker.workflows.__path__, "pipeline.worker.workflows."
    ):
        importlib.import_module(module.name)  # importing registers its workflows
    # On SQLite the one worker resumes its own work at once. On Postgres no two may share an id.
    own_id = "local" if room.db.is_sqlite else f"{socket.gethostname()}-{secrets.token_hex(4)}"
    heartbeat = Heartbeat(room, own_id, DBOS.recover_workflows)
    with ExitStack() as stack:
        stack.enter_context(card_server.serving(room))
        DBOS(
            config={
                "name": APP_NAME,
                "system_database_url": room.db.url.render_as_string(hide_password=False),
                "application_version": APP_VERSION,
                "executor_id": own_id,
                "serializer": DBOSPortableJSONSerializer(),
                "sys_db_pool_size": 10,
                "log_level": "WARNING",
            }
        )
        stack.callback(_logged, partial(heartbeat.record, stopped=True))
        stack.callback(DBOS.destroy, workflow_completion_timeout_sec=FINISH_SECONDS)
        heartbeat.record()  # before it holds any work
        for queue in QUEUES:  # before the launch, or each is noticed a second late
            room.jobs.client.register_queue(
                queue,
                worker_concurrency=room.environment.stage_concurrency,
                polling_interval_sec=QUEUE_POLL_SECONDS,
                application_name=APP_NAME,
            )
        DBOS.launch()
        heartbeat.beat()
        room.jobs.wake = DBOS.wake_queue
        stack.callback(setattr, room.jobs, "wake", None)
        wake_waiting = partial(_wake_waiting_queues, room)
        stack.enter_context(_repeating(wake_waiting, POLL_SECONDS, at_once=True))
        stack.enter_context(_repeating(heartbeat.beat, BEAT_SECONDS))
        if watch:
            warm_up = partial(metered_writer.warm_up, room)
            threading.Thread(target=_logged, args=(warm_up,), daemon=True).start()
        # Plain threads, not queued workflows: they must notice when the queues are stuck.
        for chore_list in chores.lists(watch):
            do_all = partial(chores.do, room, chore_list)
            stack.enter_context(_repeating(do_all, room.environment.chore_seconds, at_once=True))
        yield


def _wake_waiting_queues(room: Newsroom) -> None:
    """One read finds the work that another process queued, or that had to wait its turn."""
    for queue in room.jobs.waiting_queues():
        DBOS.wake_queue(queue)


def _logged(action: Callable[[], object]) -> None:
    try:
        action()
    except Exception:
        log.exception("background work failed, and will be tried again")


@contextmanager
def _repeating(
    action: Callable[[], object], seconds: float, *, at_once: bool = False
) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        if at_once:
            _logged(action)
        while not stop.wait(seconds):
            _logged(action)

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(FINISH_SECONDS)

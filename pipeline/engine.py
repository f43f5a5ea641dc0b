"""Starts and stops this process's workers."""

import importlib
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS, DBOSPortableJSONSerializer

import pipeline.workflows
from pipeline import newsroom
from pipeline.jobs import APP_VERSION, QUEUES
from pipeline.newsroom import Newsroom

POLL_SECONDS = 0.5


@contextmanager
def running(room: Newsroom) -> Iterator[None]:
    for module in pkgutil.iter_modules(pipeline.workflows.__path__, "pipeline.workflows."):
        importlib.import_module(module.name)  # importing registers its workflows
    newsroom.serve(room)
    DBOS(
        config={
            "name": "warta",
            "system_database_url": room.db.url.render_as_string(hide_password=False),
            "application_version": APP_VERSION,
            "executor_id": "local",
            "serializer": DBOSPortableJSONSerializer(),
            "log_level": "WARNING",
        }
    )
    try:
        DBOS.launch()
        for queue in QUEUES:
            DBOS.register_queue(
                queue,
                worker_concurrency=room.environment.stage_concurrency,
                polling_interval_sec=POLL_SECONDS,
            )
        room.jobs.wake = DBOS.wake_queue
        yield
    finally:
        room.jobs.wake = None
        DBOS.destroy(workflow_completion_timeout_sec=10)
        newsroom.serve(None)

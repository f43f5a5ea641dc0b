"""`warta worker`: workflows without pages."""

import signal
import threading
from typing import Annotated

import typer

from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit, progress, wait_until


def worker(
    until_idle: Annotated[
        bool, typer.Option("--until-idle", help="Finish what is waiting, then stop.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Runs workers with no pages, and resumes interrupted work."""
    from pipeline.desk import runs
    from pipeline.worker import engine

    stop = threading.Event()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: stop.set())
    with opened("worker") as room, engine.running(room, watch=not until_idle):
        progress("Working." if room.jobs.wake else "Standing by: another process is working.")
        wait_until(lambda: stop.is_set() or (until_idle and runs.is_idle(room)))
    emit(as_json, {"idle": not stop.is_set()}, [])

"""What a process keeps, and what its polling reads, must not grow with the desk's history."""

import platform
import sqlite3
import subprocess
import sys
from contextlib import contextmanager

import pytest
from sqlalchemy import event, text

from core.stories.words import stem
from pipeline.store import stories
from tests.support.news import LEAK, item, screen
from tests.support.rooms import on_both_databases
from tests.support.shared import ROOT

COMMAND_WITH_THREADS = """
import ctypes, threading
from warta import cli

def command():
    together = threading.Barrier(4)
    threads = [threading.Thread(target=together.wait) for _ in range(4)]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, threads))
    ctypes.CDLL(None).malloc_stats()

cli.cli = command
cli.main()
"""


def enqueue(room, queue, *keys, **options):
    with room.db.write() as session:
        for key in keys:
            room.jobs.enqueue(session, "task", 1, queue=queue, key=str(key), **options)


def set_every_workflow(room, status):
    table = "workflow_status" if room.db.is_sqlite else "dbos.workflow_status"
    with room.db.write() as session:
        session.execute(text(f"UPDATE {table} SET status = :status"), {"status": status})


@contextmanager
def sqlite_steps(room):
    steps = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(room.db.engine, "checkout", count)
    yield steps
    event.remove(room.db.engine, "checkout", count)
    room.db.engine.dispose()


@on_both_databases
def test_only_queues_with_work_that_can_start_are_woken(room):
    enqueue(room, "image", "running")
    set_every_workflow(room, "PENDING")
    enqueue(room, "chores", "later", delay_seconds=3600)
    assert room.jobs.waiting_queues() == set()
    enqueue(room, "research", "first", "second")
    assert room.jobs.waiting_queues() == {"research"}


def test_looking_for_waiting_work_reads_no_finished_workflow(room):
    def steps_after(finished):
        enqueue(room, "research", *finished)
        set_every_workflow(room, "SUCCESS")
        room.db.engine.dispose()
        with sqlite_steps(room) as steps:
            assert room.jobs.waiting_queues() == set()
        return len(steps)

    assert 0 < steps_after(range(1)) == steps_after(range(1, 100))


def test_a_connection_keeps_no_statement_for_each_length_of_a_list(room):
    if (
        not sqlite3.connect(":memory:")
        .execute("SELECT sqlite_compileoption_used('ENABLE_STMTVTAB')")
        .fetchone()[0]
    ):
        pytest.skip("this SQLite cannot list its statements")
    with room.db.read() as session:
        for length in range(1, 30):
            stories.with_ids(session, range(length))
        kept = session.scalars(text("SELECT sql FROM sqlite_stmt WHERE NOT busy")).all()
    assert kept == []


def test_a_screening_leaves_no_stems_behind(room):
    assert len(screen(room, item(room, *LEAK))) == 1
    assert stem.cache_info().currsize == 0


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are not tuned")
def test_the_threads_of_a_command_share_one_heap():
    arguments = [sys.executable, "-c", COMMAND_WITH_THREADS]
    done = subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stderr.count("Arena ") == 1

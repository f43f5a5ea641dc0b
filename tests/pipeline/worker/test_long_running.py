"""What a worker's polling reads must not grow with the desk's history."""

from contextlib import contextmanager

from sqlalchemy import event, text

from tests.support.rooms import on_both_databases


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

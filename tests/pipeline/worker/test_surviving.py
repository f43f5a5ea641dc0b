"""Real worker processes, and real things going wrong around them."""

import resource
import shutil
import subprocess
import time

import pytest
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.messages import msg
from pipeline import notices
from pipeline.desk import approvals, draft_edits, drafts, health, runs
from pipeline.monitoring import disk
from pipeline.store import blobs
from pipeline.store.notice_log import Notice
from pipeline.worker import recovery
from tests.standins.instagram import InstagramStandIn
from tests.standins.x import XStandIn
from tests.support.line import begin, drafted, spawn
from tests.support.postgres import own_cluster
from tests.support.rooms import wait_for

QUICK = {"WARTA_CHORE_SECONDS": 1, "WARTA_PUBLISHING_TIME_SCALE": 0.02}


@pytest.fixture
def accounts(stack):
    return stack.enter_context(XStandIn()), stack.enter_context(InstagramStandIn())


def settings_of(*standins):
    return {name: value for each in standins for name, value in each.settings.items()}


def environment_of(accounts):
    return {f"WARTA_{name.upper()}": value for name, value in settings_of(*accounts).items()}


def states(room):
    return [line.state for line in drafts.recent(room)]


def assert_each_went_out_once(room, accounts):
    x, instagram = accounts
    views = [drafts.view(room, line.id) for line in drafts.recent(room)]
    assert sorted(instagram.texts) == sorted(
        view.content.caption(Platform.INSTAGRAM) for view in views
    )
    words = " ".join(view.content.caption(Platform.X) for view in views).split()
    assert sorted(" ".join(x.texts).split()) == sorted(words)
    assert not x.duplicates


def test_killing_a_worker_and_restarting_postgres_loses_and_doubles_nothing(
    make_room, sites, local_model, accounts, stack, tmp_path
):
    if not shutil.which("initdb"):
        pytest.skip("Postgres is not on PATH")
    cluster = stack.enter_context(own_cluster())
    room = make_room(database_url=cluster.url, **settings_of(local_model, *accounts))
    shared = {"WARTA_DATABASE_URL": cluster.url, "WARTA_STAGE_CONCURRENCY": 2, **QUICK}
    shared |= local_model.env | {"WARTA_LOCAL_CONCURRENCY": 2} | environment_of(accounts)
    # Each has a data folder of its own, as on a machine of its own.
    workers = [spawn(stack, "worker", WARTA_HOME=tmp_path / f"{n}", **shared) for n in range(3)]
    wait_for(lambda: health.assess(room).workers == 3, 120)

    local_model.always("research", "hang")
    begin(room, sites, 6)
    wait_for(lambda: len(local_model.calls("research")) == 6, 120)  # so each worker holds two
    workers[0].kill()
    local_model.delay = 0.5
    local_model.release()
    wait_for(lambda: local_model.calls("caption_x"))
    cluster.crash()
    time.sleep(1)
    cluster.start()
    wait_for(lambda: states(room) == [DraftState.READY] * 6, 150)
    assert [drafts.view(room, line.id).revision for line in drafts.recent(room)] == [5] * 6

    for account in accounts:
        account.delay = 0.3
    for line in drafts.recent(room):
        approvals.approve(room, line.id, 5, "editor", list(Platform))
    wait_for(lambda: accounts[0].texts)
    cluster.crash()
    cluster.start()
    wait_for(lambda: states(room) == [DraftState.PUBLISHED] * 6, 150)
    assert_each_went_out_once(room, accounts)
    assert [worker.poll() for worker in workers[1:]] == [None, None]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_loses_no_approved_post_or_saved_edit(make_room, sites, accounts, stack):
    room = make_room(**settings_of(*accounts))
    [draft] = drafted(room, sites)
    view = drafts.view(room, draft)
    typed = "Wow! " + view.content.caption(Platform.X)
    saved = draft_edits.save_caption(room, draft, Platform.X, typed, view.revision, "editor")
    worker = spawn(stack, "worker", output=subprocess.DEVNULL, **QUICK, **environment_of(accounts))

    def room_on_disk(size):
        resource.prlimit(worker.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    x, store = accounts[0], accounts[0].store

    def store_as_the_disk_fills(*arguments, **details):
        x.store = store
        room_on_disk(0)
        return store(*arguments, **details)

    x.store = store_as_the_disk_fills
    approvals.approve(room, draft, saved.revision, "editor", list(Platform))
    wait_for(lambda: x.texts, 120)
    run_id = begin(room, sites, 0, path="/empty")
    time.sleep(3)
    assert states(room) == [DraftState.UPLOADING]
    room_on_disk(resource.RLIM_INFINITY)

    wait_for(lambda: states(room) == [DraftState.PUBLISHED], 120)
    assert x.texts[0].startswith("Wow! ")
    assert_each_went_out_once(room, accounts)
    wait_for(lambda: runs.state(room, run_id).state == "done")


def test_work_whose_workflow_died_of_a_full_disk_is_queued_again(make_room, sites, chat):
    room = make_room(notice_urls=chat.address())
    begin(room, sites)
    with room.db.write() as session:
        notices.notify(room, session, "told", msg("Told"))
        session.execute(text("UPDATE workflow_status SET status = 'PENDING'"))

    def queued_by_the_chore():
        recovery.requeue(room)
        return sorted(each.name for each in room.jobs.client.list_workflows(status="ENQUEUED"))

    assert queued_by_the_chore() == []
    with pytest.raises(OperationalError) as full, room.db.write() as session:
        session.execute(text("PRAGMA max_page_count = 1"))
        blobs.put(session, bytes(2**20), room.now())
    room.db.engine.dispose()  # the limit goes with the connection
    assert "The disk is full" in str(health.storage_trouble(full.value))
    assert queued_by_the_chore() == queued_by_the_chore() == ["send_notice", "task"]


def test_a_disk_that_is_nearly_full_turns_health_red_with_one_notice(room, monkeypatch):
    monkeypatch.setattr(disk, "free_megabytes", lambda room: 12)
    disk.warn_when_low(room)
    disk.warn_when_low(room)
    report = health.assess(room)
    with room.db.read() as session:
        [notice] = session.query(Notice)
    assert (report.level, report.summary) == ("alert", notice.message)
    assert "only 12 MB free" in str(notice.message)

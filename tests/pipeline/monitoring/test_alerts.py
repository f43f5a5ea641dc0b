from datetime import timedelta

import pytest

from core.contracts.base import Stage
from core.contracts.drafts import DraftState
from core.contracts.work import TaskOrder, TaskState
from pipeline.desk import drafts, health, runs
from pipeline.monitoring import alerts
from pipeline.store.notice_log import Notice
from pipeline.store.tasks import Run, Task
from pipeline.worker import chores
from tests.standins import model
from tests.standins.claude import error
from tests.support.line import begin, drafted, drain, prefer
from tests.support.rooms import on_both_databases, wait_for


@pytest.fixture
def room(make_room, claude, chat):
    return make_room(**claude.settings, notice_urls=chat.address(), chore_seconds=1)


def alert_notices(room):
    alerts.announce(room)
    with room.db.read() as session:
        keys = [notice.key for notice in session.query(Notice).order_by(Notice.id)]
    return [key.rsplit(":", 4)[0] for key in keys if not key.startswith("ready:")]


def test_a_hung_model_turns_health_red_with_one_notice_and_its_recovery_sends_one_more(
    room, sites, claude, chat, clock, workers
):
    claude.always("caption_x", model.HANG)
    claude.always("caption_ig", model.HANG)
    prefer(room, language="en")
    workers(room)
    begin(room, sites, 2)
    wait_for(lambda: len(claude.calls("caption_x") + claude.calls("caption_ig")) == 4)
    assert health.assess(room).level == "ok"

    clock.advance(minutes=11)
    wait_for(chat.messages)
    clock.advance(minutes=30)
    assert alert_notices(room) == ["alert:drafting"]
    red = {stage.stage for stage in health.assess(room).stages if stage.level == "alert"}
    assert red == {Stage.CAPTION_X, Stage.CAPTION_IG}
    assert "X caption has had work but given nothing" in chat.messages()[0]
    assert "docs/runbook.md#caption_x" in chat.messages()[0]

    claude.release()
    wait_for(lambda: [line.state for line in drafts.queue(room)] == [DraftState.READY] * 2)
    wait_for(lambda: any("alert is over" in message for message in chat.messages()))
    assert alert_notices(room) == ["alert:drafting", "recovered:drafting"]
    wait_for(lambda: health.assess(room).level == "ok")


@on_both_databases
def test_a_model_that_keeps_failing_is_a_stall_until_a_retry_succeeds(room, sites, claude, clock):
    claude.script("research", error(401))
    run_id = begin(room, sites)
    drain(room)
    clock.advance(minutes=11)
    assert alert_notices(room) == ["alert:drafting"]
    runs.control(room, run_id, "retry", "editor")
    drain(room)
    assert alert_notices(room) == ["alert:drafting", "recovered:drafting"]


def test_a_quiet_night_with_a_draft_at_the_gate_sends_nothing(room, sites, clock):
    drafted(room, sites)
    for _ in range(10):
        clock.advance(hours=1)
        assert alert_notices(room) == []


def test_no_data_is_not_green(room, workers):
    workers(room)
    assert health.assess(room).level == "no_data"


def test_a_lull_is_measured_against_the_past_week(room, clock):
    with room.db.write() as session:
        session.add(Run(id="old", started_by="test", started_at=clock()))
        session.flush()
        for hours in range(1, 8 * 24):
            at = clock() - timedelta(hours=hours - 0.5)
            session.add(
                Task(
                    run_id="old", stage=Stage.SCRAPE, state=TaskState.DONE, order=TaskOrder(),
                    queued_at=at, finished_at=at, produced=30 if hours > 3 else 10,
                )
            )  # fmt: skip
    assert alert_notices(room) == ["alert:collecting-slow"]
    assert "gave 30 in three hours, where 90 is usual" in " ".join(
        str(concern.message) for concern in health.assess(room).concerns
    )


def test_failures_and_retry_success_are_kept_for_each_agent_and_prompt(room, sites, claude):
    claude.script("caption_x", model.PROSE)
    drafted(room, sites)
    [record] = [each for each in health.agent_records(room) if each.agent == "caption_x"]
    assert (record.attempts, sum(record.faults.values())) == (2, 1)
    assert (record.retried, record.rescued) == (1, 1)
    assert record.prompt_version


def test_a_chore_that_keeps_failing_turns_health_red_with_one_notice(room, clock):
    def sweep(room):
        assert mended

    def after(minutes):
        clock.advance(minutes=minutes)
        chores.do(room, chores.ChoreList("own", (sweep,)))
        return health.assess(room)

    mended = False
    assert after(0).level != "alert" and after(9).level != "alert"
    assert after(2).level == "alert" and "sweep keeps failing" in str(after(2).summary)
    mended = True
    assert after(1).level != "alert"
    assert alert_notices(room) == ["chore:sweep"]

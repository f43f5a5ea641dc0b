"""Health, Settings and `doctor` show what each model does now."""

import pytest

from core.contracts.base import Part
from core.messages import WartaError
from pipeline.desk import connecting, draft_edits, health, review, runs, settings
from pipeline.monitoring import doctor, models
from pipeline.spending import metered_painter
from tests.standins import painter as painting
from tests.standins.claude import KEY, error
from tests.support.line import begin, drain, prefer
from tests.support.rooms import on_both_databases


def connection(room, name):
    return next(each for each in connecting.connections(room) if each.name == name)


def concerns(room):
    said = (str(each.message) for each in health.assess(room).concerns)
    return [message for message in said if "No worker" not in message]


def checks(room, name):
    return [each.state for each in doctor.examine(room) if each.name == name]


def test_doctor_tries_every_model_and_health_keeps_the_result(make_room, claude, sites, painter):
    room = make_room(anthropic_base_url=claude.url, image_api_url=painter.url)
    wrong = {"anthropic_api_key": "wrong", "local_model_url": sites.url, "image_api_key": "wrong"}
    settings.save(room, "editor", wrong, {})
    assert "Not tested yet" in str(connection(room, "writer").detail)
    assert checks(room, "writer") + checks(room, "art") == ["broken"] * 3
    assert ["API key" in concern for concern in concerns(room)] == [True, True]

    right = {"anthropic_api_key": KEY, "local_model_url": "", "image_api_key": painting.KEY}
    settings.save(room, "editor", right, {})
    assert not concerns(room) and connection(room, "writer").tested_at is None
    assert checks(room, "writer") + checks(room, "art") == ["ok"] * 2
    assert connection(room, "writer").tested_at and connection(room, "art").tested_at
    [spent] = health.week_spend(room).values()
    assert 1 < spent.dollars / room.preferences().image_price < 2  # one picture for two runs


def test_a_cap_or_a_refused_subject_is_not_the_models_fault(make_room, claude, painter):
    room = make_room(**claude.settings, image_api_url=painter.url, image_api_key=painting.KEY)
    painter.script.append(painting.REFUSAL)
    with pytest.raises(WartaError, match="safety"):
        metered_painter.paint(room, "A duel", draft_id=None, salt="")
    prefer(room, daily_cap=0)
    [writer] = models.writers(room)
    assert "cap" in str(health.test_model(room, "editor", writer.model).message)
    assert not concerns(room) and not claude.requests


@on_both_databases
@pytest.mark.parametrize("remedy", ["rerun", "discard"])
def test_a_failure_leaves_health_once_it_is_dealt_with(make_room, claude, sites, clock, remedy):
    room = make_room(**claude.settings)
    claude.script("research", error(401))
    run_id = begin(room, sites)
    drain(room)
    clock.advance(minutes=11)
    assert len(concerns(room)) == 3  # the stall, the task and the model
    if remedy == "rerun":
        draft_edits.rerun(room, 1, Part.RESEARCH, "editor")
        drain(room)
    else:
        review.discard(room, 1, "editor")
        models.retest_failed_writers(room)
    assert not concerns(room)
    assert {stage.level for stage in health.assess(room).stages} <= {"ok", "no_data"}
    assert runs.state(room, run_id).state == "done"

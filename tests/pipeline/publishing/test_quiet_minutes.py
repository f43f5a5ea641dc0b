"""Nothing is sent again unasked while the platform may still list it."""

from datetime import timedelta

import pytest

from pipeline.accounts import account_status
from pipeline.desk import delivery_actions
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.x import problem
from tests.support.seeding import SINGLE, seed


@pytest.fixture
def unsure(desk, x):
    """X has stored this draft's post and answered 504, and lists it nine minutes later."""
    x.lag = lambda: 9 * 60
    x.fail("post", problem(504), stored=True)
    draft = seed(desk.room)
    desk.approve(draft, X)
    desk.work(until=lambda: x.calls["post"])
    return draft


def test_a_post_that_is_listed_late_is_found(desk, x, unsure):
    desk.work()
    assert (desk.sent(unsure).state, x.calls["post"]) == ("posted", 1)


def test_the_editor_can_send_sooner(desk, x):
    x.fail("post", problem(504))
    draft, began = seed(desk.room), desk.clock()
    desk.approve(draft, X)
    desk.work(until=lambda: x.calls["timeline"])
    delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    desk.work()
    assert x.texts == [SINGLE]
    assert desk.clock() - began < timedelta(minutes=1)


@pytest.mark.parametrize("way", ["cancel", "fail", "reschedule", "mark"])
def test_no_way_round_sends_without_looking(desk, x, unsure, way):
    room, delivery = desk.room, desk.sent(unsure).id
    delivery_actions.send(room, delivery, "Ana")
    if way == "cancel":
        delivery_actions.cancel(room, delivery, "Bo")
        desk.approve(unsure, X)
    elif way == "reschedule":
        delivery_actions.reschedule(room, delivery, desk.clock() + timedelta(minutes=2), "Bo")
        desk.clock.advance(minutes=3)
    else:
        x.fail("post", problem(403))
        desk.work()
        if way == "mark":
            delivery_actions.mark_live(room, delivery, "Bo")
            delivery_actions.unmark(room, delivery, "Bo")
        delivery_actions.send(room, delivery, "Bo")
    desk.work()
    assert (desk.sent(unsure).state, x.texts) == ("posted", [SINGLE])


def test_an_edited_version_is_held_once_while_the_first_may_be_live(desk, x, unsure):
    delivery_actions.send(desk.room, desk.sent(unsure).id, "Ana")
    desk.edit(unsure, X, f"Akhirnya! {SINGLE}")
    desk.approve(unsure, X)
    desk.work()
    assert "earlier try may have been posted" in str(desk.sent(unsure).error)
    assert (desk.sent(unsure).state, x.texts) == ("held", [SINGLE])
    delivery_actions.send(desk.room, desk.sent(unsure).id, "Ana")
    desk.work()
    assert desk.sent(unsure).state == "posted"


def test_only_a_platform_on_this_machine_is_hurried(make_room, x):
    room = make_room(**x.settings, publishing_time_scale=0.01)
    assert (account_status.time_scale(room, X), account_status.time_scale(room, IG)) == (0.01, 1)

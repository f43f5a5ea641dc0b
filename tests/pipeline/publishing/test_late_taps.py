"""A button means what its page said, even if the delivery has moved on since."""

from datetime import timedelta

import pytest

from core.contracts.base import Part
from core.messages import WartaError
from pipeline.desk import delivery_actions, published, review
from tests.pipeline.publishing.conftest import X
from tests.standins.x import problem
from tests.support.seeding import FIRST, SECOND, SINGLE, THREAD, prefer, seed


def shown(desk, draft):
    return published.entry(desk.room, draft).posts[0]


@pytest.fixture
def scheduled(desk):
    draft = seed(desk.room)
    desk.approve(draft, X, when=desk.clock() + timedelta(minutes=2))
    desk.clock.advance(minutes=2)
    return draft, shown(desk, draft)


def test_send_now_does_not_answer_a_doubt_that_arose_since(desk, x, scheduled):
    _, before = scheduled
    x.fail("post", problem(504), stored=True)
    desk.work(until=lambda: x.posts)
    with pytest.raises(WartaError, match="has moved on"):
        delivery_actions.send(desk.room, before.id, "Ana", seen=before.standing)
    desk.work()
    assert x.texts == [SINGLE]


def test_a_hold_that_was_not_shown_is_not_lifted_but_can_be_cancelled(desk, x, scheduled):
    draft, before = scheduled
    prefer(desk.room, x_post_price=0.5)
    desk.work()
    with pytest.raises(WartaError, match="has moved on"):
        delivery_actions.send(desk.room, before.id, "Ana", seen=before.standing)
    later = desk.clock() + timedelta(hours=1)
    with pytest.raises(WartaError, match="has moved on"):
        delivery_actions.reschedule(desk.room, before.id, later, "Ana", seen=before.standing)
    delivery_actions.cancel(desk.room, before.id, "Ana", seen=before.standing)
    assert (shown(desk, draft).state, x.posts) == ("cancelled", [])


def test_an_answer_about_one_part_is_not_taken_for_the_next(desk, x):
    x.fail("post", problem(504), stored=True)
    x.fail("post", problem(504))
    draft = seed(desk.room, THREAD)
    desk.approve(draft, X)
    desk.work(until=lambda: x.posts)
    about_the_first = shown(desk, draft)
    desk.work(until=lambda: x.calls["post"] == 2)
    with pytest.raises(WartaError, match="has moved on"):
        delivery_actions.mark_live(
            desk.room, about_the_first.id, "Ana", seen=about_the_first.standing
        )
    desk.work()
    assert x.texts == [FIRST, SECOND]


@pytest.mark.parametrize("act", ["discard", "reject"])
def test_undoing_a_mark_revives_no_approval_that_fell_meanwhile(desk, x, act):
    draft = seed(desk.room)
    desk.approve(draft, X, when=desk.clock() + timedelta(hours=1))
    delivery_actions.mark_live(desk.room, shown(desk, draft).id, "Ana")
    if act == "discard":
        review.discard(desk.room, draft, "Budi")
    else:
        review.reject(desk.room, draft, [Part.CAPTION_IG], "Salah.", "Budi")
    delivery_actions.unmark(desk.room, shown(desk, draft).id, "Ana")
    desk.clock.advance(hours=1)
    desk.work()
    assert (shown(desk, draft).state, x.posts) == ("cancelled", [])

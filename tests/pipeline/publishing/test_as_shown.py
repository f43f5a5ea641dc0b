"""An approval binds all that the editor was shown."""

from datetime import timedelta

import pytest

from pipeline.desk import approvals, delivery_actions
from tests.pipeline.publishing.conftest import X
from tests.support.seeding import SINGLE, prefer, seed


def fingerprints(room, draft):
    return {platform: plan.fingerprint for platform, plan in approvals.plan(room, draft).items()}


@pytest.mark.parametrize(
    "change", [{"x_source_link": True}, {"x_attach_card": False}, {"x_post_price": 0.5}]
)
def test_a_setting_that_changed_since_the_preview_stops_the_press(room, change):
    draft = seed(room)
    shown = fingerprints(room, draft)
    prefer(room, **change)
    with pytest.raises(approvals.StaleApproval):
        approvals.approve(room, draft, 1, "Ana", [X], shown=shown)
    shown = fingerprints(room, draft)
    assert approvals.approve(room, draft, 1, "Ana", [X], shown=shown) == [X]
    assert approvals.approve(room, draft, 1, "Ana", [X], shown=shown) == []


def test_a_price_that_changed_before_sending_is_put_to_a_person(desk, x):
    draft = seed(desk.room)
    desk.approve(draft, X, when=desk.clock() + timedelta(hours=1))
    prefer(desk.room, x_post_price=0.5, x_alt_text_price=0, x_source_link=True)
    desk.clock.advance(hours=1, seconds=1)
    desk.work()
    assert "would now cost US$0.500" in str(desk.sent(draft).error)
    assert (desk.sent(draft).state, x.posts) == ("held", [])
    delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    desk.work()
    assert x.texts == [SINGLE]

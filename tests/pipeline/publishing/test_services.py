"""Deliveries where X and Instagram answer, and bill, as their own documents say they may."""

from datetime import timedelta

import pytest

from pipeline.accounts import probes
from pipeline.desk import corrections, pause
from pipeline.platforms import instagram_tokens
from pipeline.spending import caps
from tests.pipeline.publishing.conftest import IG, X
from tests.pipeline.publishing.test_restoring import restore
from tests.standins.instagram import graph_error
from tests.standins.platform import DROP
from tests.standins.server import Reply
from tests.standins.x import problem
from tests.support.seeding import prefer, seed

FIRST = "Ashen Tide rilis di ashentide.com hari ini. " + "Kabutnya tebal sekali. " * 9 + "Sungguh."
SECOND = "Kapalnya bisa dibangun sendiri bersama kawan. " * 4 + "Sumber: Studio Kabut"
THREAD = f"{FIRST}\n\n{SECOND}"


def spent(room, period="monthly"):
    with room.db.read() as session:
        return next(round(b.spent, 6) for b in caps.budgets(room, session) if str(b.name) == period)


@pytest.mark.parametrize("odd", [{"nulls": True}, {"withheld_fields": {"referenced_posts"}}])
@pytest.mark.parametrize("part", [0, 1])
def test_a_null_or_missing_field_does_not_hide_a_live_part(desk, x, odd, part):
    vars(x).update(odd)
    x.fail("post", problem(504), stored=True, after=part)
    sent = desk.sent(desk.publish(X, x=THREAD))
    assert (sent.state, x.calls["post"], len(x.posts)) == ("posted", 2, 2)


def test_a_reply_to_a_deleted_post_leaves_the_timeline_readable(desk, x):
    x.store("Balasan lama", parent="17")
    x.fail("post", problem(504), stored=True)
    assert desk.sent(desk.publish(X)).state == "posted"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (problem(403, "Not permitted until the next cycle.", "SpendCapReached"), "spending limit"),
        (problem(429, "Usage cap exceeded: Monthly product cap", "UsageCapExceeded"), "this month"),
    ],
)
def test_a_billing_block_is_named_at_once(desk, x, reply, cause):
    x.fail("post", reply)
    sent = desk.sent(desk.publish(X))
    assert (sent.state, x.calls["post"]) == ("failed", 1) and cause in str(sent.error)
    assert spent(desk.room) == x.bill  # the alt text was bought, and the post was not


def test_a_spent_cap_stops_neither_settling_nor_a_takedown_and_both_count(desk, x):
    x.store("Kabar lain")
    x.fail("post", problem(503), after=1)
    draft = seed(desk.room, x=THREAD)
    desk.approve(draft, X)
    prefer(desk.room, daily_cap=0)
    desk.work()
    assert desk.sent(draft).state == "posted" and x.calls["timeline"] > 1
    corrections.retract(desk.room, draft, "Hoaks", "Bo")
    desk.work()
    probes.account(desk.room, X)
    assert x.texts == ["Kabar lain"] and spent(desk.room) == x.bill


def test_a_scheduled_post_counts_on_the_day_that_it_goes_out(desk, x):
    desk.approve(seed(desk.room), X, when=desk.clock() + timedelta(days=2))
    desk.clock.advance(days=2)
    desk.work()
    assert len(x.posts) == 1 and spent(desk.room, "daily") == x.bill


def test_the_reads_after_a_restore_count_and_stay_within_the_cap(desk, x):
    seed(desk.room)
    for number in range(60):
        x.store(f"Kabar lain {number}")
    restore(desk.room)
    prefer(desk.room, daily_cap=0.3)
    with pytest.raises(caps.CapReached):
        pause.compare_with_accounts(desk.room)
    assert 0 < x.bill <= 0.3 and pause.status(desk.room).awaits_comparison
    prefer(desk.room, daily_cap=5)
    pause.compare_with_accounts(desk.room)
    assert spent(desk.room) == x.bill


def test_a_read_whose_answer_is_lost_counts_as_a_full_page(desk, x):
    x.fail("post", problem(504), stored=True)
    x.fail("timeline", DROP)
    desk.publish(X)
    assert spent(desk.room) == pytest.approx(x.bill + 30 * 0.005)


def test_a_download_that_timed_out_is_tried_again(desk, ig):
    ig.fail("container", graph_error(-2, 2207003), times=2)
    ig.fail("status", Reply({"status_code": "ERROR", "status": "Error: 2207003"}))
    assert desk.sent(desk.publish(IG), IG).state == "posted"
    assert (ig.calls["container"], len(ig.posts)) == (4, 1)


def test_a_download_that_always_times_out_is_given_up(desk, ig):
    ig.fail("status", Reply({"status_code": "ERROR", "status": "Error: 2207003"}), times=999)
    sent = desk.sent(desk.publish(IG), IG)
    assert sent.state == "failed" and "took too long" in str(sent.error)


@pytest.mark.parametrize("caption", ["@kabut merilis Ashen Tide.", "Ashen Tide, dari @kabut."])
def test_a_caption_read_back_without_its_at_signs_is_ours(desk, ig, caption):
    caption += " Sumber: Studio Kabut"
    ig.fail("publish", lambda: ig.store(caption.replace("@", "")) and graph_error(2, status=500))
    sent = desk.sent(desk.publish(IG, ig=caption), IG)
    assert (sent.state, sent.progress.post_ids) == ("posted", [ig.posts[0].id])


def test_an_account_that_comes_wrapped_in_a_list_is_read(room, ig):
    wrapped = Reply({"data": [{"user_id": ig.user_id, "username": "kabut"}]})
    ig.fail("me", wrapped)
    ig.fail("profile", wrapped)
    client = instagram_tokens.client(room)
    assert (client.find_account(), client.username()) == (ig.user_id, "kabut")

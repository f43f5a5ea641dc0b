from datetime import timedelta

import pytest

from core.messages import WartaError
from pipeline.desk import delivery_actions
from tests.pipeline.publishing.conftest import IG, Desk, X
from tests.standins.instagram import graph_error
from tests.standins.platform import DROP
from tests.standins.server import Reply, StandIn
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, SINGLE, jpeg, seed

SPAM = graph_error(4, 2207051, status=403)


@on_both_databases
def test_a_post_that_is_live_despite_the_error_is_recorded_once(desk, ig):
    replies = [SPAM, graph_error(-1, 2207001), graph_error(25, 2207050), graph_error(17), DROP]
    for number, reply in enumerate(replies):
        ig.fail("publish", reply, stored=True)
        sent = desk.sent(desk.publish(IG, ig=f"Kabar {number}: {CAPTION}"), IG)
        assert (sent.state, sent.progress.post_ids) == ("posted", [ig.posts[number].id])
        assert ig.posts[number].id in sent.post_url
    assert ig.calls["publish"] == len(replies)


@on_both_databases
def test_the_list_answers_when_the_container_cannot(desk, ig):
    ig.fail("publish", DROP, stored=True)
    ig.fail("status", graph_error(2, status=500), after=1, times=99)
    assert desk.sent(desk.publish(IG), IG).state == "posted"
    assert ig.texts == [CAPTION]


def test_an_empty_list_alone_never_leads_to_a_resend(desk, ig):
    ig.fail("publish", DROP)
    ig.fail("status", graph_error(2, status=500), after=1, times=99)
    sent = desk.sent(desk.publish(IG), IG)
    assert (sent.state, sent.needs_person, ig.calls["publish"]) == ("unknown", True, 1)


def test_a_lost_request_publishes_the_same_container(desk, ig):
    ig.fail("publish", graph_error(2, status=503))
    desk.publish(IG)
    assert (ig.texts, len(ig.containers)) == ([CAPTION], 1)


def test_suspected_spam_is_not_pressed(desk, ig):
    ig.fail("publish", SPAM)
    sent = desk.sent(desk.publish(IG), IG)
    assert (sent.state, ig.calls["publish"]) == ("failed", 1)
    assert "spam" in str(sent.error)


def test_the_link_is_fetched_later(desk, ig):
    ig.fail("permalink", graph_error(2, status=500))
    draft = desk.publish(IG)
    assert (desk.sent(draft, IG).state, desk.sent(draft, IG).post_url) == ("posted", None)
    desk.clock.advance(minutes=1)
    desk.work()
    assert ig.posts[0].id in desk.sent(draft, IG).post_url
    assert ig.texts == [CAPTION]


def test_a_slow_container_is_waited_for(desk, ig):
    ig.slow_polls = 3
    desk.publish(IG)
    assert (ig.texts, ig.calls["status"], ig.calls["publish"]) == ([CAPTION], 4, 1)


def test_a_stuck_container_fails_at_five_minutes_and_a_retry_starts_afresh(desk, ig):
    ig.slow_polls, began = float("inf"), desk.clock()
    sent = desk.sent(desk.publish(IG), IG)
    assert sent.state == "failed"
    assert "still processing" in desk.notices()[0]
    assert sent.settled_at >= began + timedelta(minutes=5)
    ig.slow_polls = 0
    delivery_actions.send(desk.room, sent.id, "Ana")
    desk.work()
    assert ig.texts == [CAPTION]


def test_a_container_that_has_gone_is_not_retried(desk, ig):
    ig.fail("publish", graph_error(24, 2207008))
    ig.fail("status", graph_error(100, 33), after=1)
    delivery_actions.send(desk.room, desk.sent(desk.publish(IG), IG).id, "Ana")
    desk.work()
    assert (ig.texts, len(ig.containers)) == ([CAPTION], 2)


def test_a_spent_quota_is_waited_out(desk, ig):
    ig.fail("publish", graph_error(9, 2207042), times=2)
    assert desk.sent(desk.publish(IG), IG).state == "posted"
    assert ig.texts == [CAPTION]


def test_a_card_that_cannot_be_downloaded_is_named_and_a_retry_leaves_x_alone(
    desk, x, ig, card_host
):
    ig.fail("container", graph_error(9004, 2207052))
    draft = desk.publish()
    sent = desk.sent(draft, IG)
    assert f"{card_host.url}/cards/{sent.card_name}.jpg" in str(sent.error)
    assert desk.draft(draft).state == "partly_published"
    delivery_actions.send(desk.room, sent.id, "Ana")
    desk.work()
    assert (x.texts, ig.texts) == ([SINGLE], [CAPTION])


def test_after_the_card_is_mended_instagram_alone_is_sent(desk, x, ig):
    ig.fail("container", graph_error(36003, 2207009))
    draft = desk.publish()
    with pytest.raises(WartaError, match="already on X"):
        desk.edit(draft, X, f"Baru: {SINGLE}")
    desk.change_card(draft, jpeg("red"))
    with pytest.raises(WartaError, match="moved on"):
        delivery_actions.send(desk.room, desk.sent(draft, IG).id, "Ana")
    assert desk.approve(draft) == [IG]
    desk.work()
    assert [post.image for post in (*x.posts, *ig.posts)] == [jpeg(), jpeg("red")]
    assert desk.draft(draft).state == "published"


def test_an_edit_during_a_doubt_stops_the_resend(desk, ig):
    ig.fail("publish", DROP)
    draft = seed(desk.room)
    desk.approve(draft, IG)
    desk.work(until=lambda: ig.calls["publish"])
    desk.edit(draft, X, f"Baru: {SINGLE}")
    desk.work()
    assert (desk.sent(draft, IG).state, ig.texts) == ("cancelled", [])


def test_a_passing_fault_at_the_bucket_is_waited_out(make_room, ig, card_host, clock, stack):
    class Bucket(StandIn):
        def answer(self, request):
            return replies.pop(0)

    replies = [Reply(status=503), Reply(status=503), Reply()]
    bucket = {"s3_bucket": "cards", "s3_access_key": "a", "s3_secret_key": "b"}
    bucket |= {"s3_endpoint_url": stack.enter_context(Bucket()).url, "s3_public_url": card_host.url}
    card_host.room = make_room(**ig.settings, **bucket)
    Desk(card_host.room, clock).publish(IG)
    assert (ig.texts, replies) == ([CAPTION], [])

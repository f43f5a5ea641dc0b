from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from core.contracts.publishing import Action
from core.messages import WartaError
from pipeline.desk import delivery_actions
from pipeline.publishing import courier
from pipeline.publishing.outcomes import Outcomes
from tests.pipeline.publishing.conftest import Desk, X
from tests.standins.platform import DROP, HANG
from tests.standins.server import Reply
from tests.standins.x import problem, rate_limited
from tests.support.rooms import on_both_databases
from tests.support.seeding import FIRST, SECOND, SINGLE, THREAD, jpeg, prefer, seed


@on_both_databases
def test_a_post_that_we_failed_to_record_is_recovered(desk, x, monkeypatch):
    def full_disk(*_):
        raise OperationalError("UPDATE", None, OSError("disk full"))

    draft = seed(desk.room)
    desk.approve(draft, X)
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(Outcomes, "posted", full_disk)
        desk.work()
    assert desk.sent(draft).state == "sending"
    desk.work()
    assert x.texts == [SINGLE]
    assert desk.sent(draft).post_url.endswith(x.posts[0].id)


@on_both_databases
def test_a_post_that_was_stored_is_found_however_the_answer_went_wrong(desk, x):
    x.lag = lambda: 30
    for number, reply in enumerate([problem(504), DROP, Reply(b"<html>", 201), Reply({}, 201)]):
        x.fail("post", reply, stored=True)
        draft = desk.publish(X, x=f"Kabar {number}: {SINGLE}")
        assert desk.sent(draft).progress.post_ids == [x.posts[number].id]
    assert (x.calls["post"], desk.notices()) == (4, [])


@on_both_databases
def test_a_time_out_is_a_doubt(make_room, clock, x):
    desk = Desk(make_room(**x.settings, platform_timeout_seconds=0.5), clock)
    x.fail("post", HANG, stored=True)
    assert desk.sent(desk.publish(X)).state == "posted"
    assert x.texts == [SINGLE]


def test_links_entities_and_a_long_post_are_recognised(desk, x):
    x.premium = True
    prefer(desk.room, x_premium=True, x_source_link=True)
    x.fail("post", problem(504), stored=True)
    draft = desk.publish(X, x=f"<Ada> di itch.io &amp; lainnya. {THREAD}")
    assert desk.sent(draft).state == "posted"
    assert x.calls["post"] == 1


@pytest.mark.parametrize("reply", [problem(503), DROP])
def test_a_lost_post_is_sent_again_only_after_two_reads_and_the_silence(desk, x, reply):
    x.fail("post", reply)
    draft = seed(desk.room)
    desk.approve(draft, X)
    desk.work(until=lambda: x.calls["post"])
    assert desk.sent(draft).state == desk.draft(draft).state == "unknown"
    failed_at = desk.sent(draft).changed_at
    desk.work()
    assert x.texts == [SINGLE]
    assert x.calls["timeline"] >= 2
    assert x.posts[0].visible_at >= failed_at + timedelta(minutes=10)


def test_it_is_sent_again_once_only(desk, x):
    x.fail("post", problem(503), times=5)
    draft = desk.publish(X)
    assert (desk.sent(draft).state, x.calls["post"]) == ("failed", 2)
    assert desk.notices()[0].startswith("Failed on X")


def test_a_read_that_is_not_complete_never_leads_to_a_resend(desk, x):
    x.fail("post", problem(504), stored=True)
    x.fail(
        "timeline", Reply({"errors": [{"title": "Internal"}], "meta": {"result_count": 0}}), times=2
    )
    x.fail("timeline", Reply({}), times=2)
    assert desk.sent(desk.publish(X)).state == "posted"
    assert x.calls["post"] == 1


def test_the_post_is_found_on_a_later_page_and_by_another_clock(desk, x):
    x.page_size, x.clock_error = 1, timedelta(minutes=-20)
    x.fail("post", lambda: x.store("Kabar lain") and problem(504), stored=True)
    assert desk.sent(desk.publish(X)).progress.post_ids == [x.posts[0].id]


def test_the_same_words_earlier_or_under_another_parent_are_not_our_post(desk, x):
    earlier = x.store(SINGLE, age=timedelta(minutes=1))
    x.fail("post", lambda: x.store(SINGLE, parent=earlier.id) and problem(503))
    assert desk.sent(desk.publish(X)).progress.post_ids == [x.posts[2].id]


def test_a_post_that_is_only_much_like_ours_is_left_to_the_editor(desk, x):
    x.fail("post", lambda: x.store(SINGLE.replace("laut", "air")) and problem(504))
    sent = desk.sent(desk.publish(X))
    assert (sent.state, sent.needs_person, x.calls["post"]) == ("unknown", True, 1)
    assert x.posts[0].id in str(sent.error)


def test_a_resend_that_x_calls_a_duplicate_leads_to_the_original(desk, x):
    x.lag = lambda: 90
    x.fail("post", problem(504), stored=True)
    x.fail("post", problem(403, "You are not allowed to create a Tweet with duplicate content."))
    assert desk.sent(desk.publish(X)).progress.post_ids == [x.posts[0].id]


def test_with_no_timeline_the_editor_decides_and_a_thread_carries_on(desk, x):
    x.fail("post", problem(504), stored=True)
    x.fail("timeline", problem(503), times=99)
    draft = desk.publish(X, x=THREAD)
    sent = desk.sent(draft)
    assert (sent.state, sent.actions) == ("unknown", {Action.MARK_LIVE, Action.SEND})
    assert desk.notices()[0].startswith("Not sure on X")
    assert desk.approve(draft, X) == []
    with pytest.raises(WartaError, match="may already be on X"):
        desk.edit(draft, X, SINGLE)
    with pytest.raises(WartaError, match="Paste the post's link"):
        delivery_actions.mark_live(desk.room, sent.id, "Ana")
    delivery_actions.mark_live(
        desk.room, sent.id, "Ana", f" https://X.com/w/status/{x.posts[0].id}?s=20 "
    )
    desk.work()
    assert [(p.text, p.parent) for p in x.posts] == [(FIRST, None), (SECOND, x.posts[0].id)]


def test_once_the_editor_is_asked_only_the_editor_resends(desk, x):
    x.fail("post", problem(503))
    x.fail("timeline", problem(403))
    draft = desk.publish(X)
    for _ in range(3):
        desk.clock.advance(minutes=11)
        desk.work()
    assert (x.calls["timeline"], x.texts) == (4, [])
    delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    with pytest.raises(WartaError, match="moved on"):
        delivery_actions.send(desk.room, desk.sent(draft).id, "Bo")
    desk.work()
    assert x.texts == [SINGLE]


@pytest.mark.parametrize("how", ["retry", "approve"])
def test_a_thread_resumes_from_the_post_that_failed(desk, x, how):
    x.fail("post", problem(402, title="CreditsDepleted"), after=1)
    draft = desk.publish(X, x=THREAD)
    assert desk.draft(draft).state == "partly_published"
    assert "no credit" in str(desk.sent(draft).error)
    desk.clock.advance(hours=3)
    if how == "retry":
        delivery_actions.send(desk.room, desk.sent(draft).id, "Ana")
    else:
        desk.approve(draft, X)
    desk.work()
    assert [(p.text, p.parent) for p in x.posts] == [(FIRST, None), (SECOND, x.posts[0].id)]
    assert desk.draft(draft).state == "published"


def test_a_rate_limit_is_waited_out_unless_that_makes_the_post_late(desk, x):
    began = desk.clock()
    x.fail("post", rate_limited(600))
    desk.publish(X)
    assert x.posts[0].visible_at >= began + timedelta(seconds=599)
    x.fail("post", rate_limited(7200))
    sent = desk.sent(desk.publish(X, x=THREAD))
    assert sent.state == "held"
    assert "rate limit" in str(sent.error)


def test_a_dead_token_says_what_to_do_and_blocks_the_next_approval(desk, x):
    x.expire_tokens()
    assert "Replace it" in str(desk.sent(desk.publish(X)).error)
    with pytest.raises(WartaError, match="Replace it"):
        desk.approve(seed(desk.room), X)


def test_a_worker_that_seemed_dead_and_its_successor_post_once(desk, x):
    draft = seed(desk.room, x=THREAD)
    desk.approve(draft, X)

    def taken_over():
        courier.advance(desk.room, desk.sent(draft).id, "stranger")
        assert desk.sent(draft).state == "sending"  # the lease holds off another workflow
        courier.advance(desk.room, desk.sent(draft).id, "worker")
        assert desk.sent(draft).state == "unknown"
        return Reply({"data": {"id": x.posts[0].id}}, 201)

    x.lag = lambda: 3600
    x.fail("post", taken_over, stored=True)
    desk.work()
    assert (x.texts, x.calls["timeline"]) == ([FIRST, SECOND], 1)
    assert desk.sent(draft).state == "posted"


def test_a_retry_does_not_press_an_upload_that_x_has_dropped(desk, x):
    x.fail("post", problem(402))
    sent = desk.sent(desk.publish(X))
    x._media.clear()
    delivery_actions.send(desk.room, sent.id, "Ana")
    desk.work()
    assert [(post.text, post.image) for post in x.posts] == [(SINGLE, jpeg())]

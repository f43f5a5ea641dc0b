"""Reading what came of the posts."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from core.contracts.results import Age, Format, Metric
from pipeline.accounts import account_status, probes
from pipeline.desk import approvals, corrections, delivery_actions, result_records, results
from pipeline.platforms import records
from pipeline.results import reading
from pipeline.store import backups, ledger
from pipeline.store.notice_log import Notice
from pipeline.store.post_results import Reading
from pipeline.upkeep import restoring, retention
from tests.pipeline.publishing.conftest import IG, X
from tests.standins.instagram import graph_error
from tests.standins.server import Reply
from tests.standins.x import problem
from tests.support.results import add_live
from tests.support.rooms import on_both_databases
from tests.support.seeding import SINGLE, THREAD, jpeg, prefer, seed

ON_X = {
    "impression_count": 900, "like_count": 30, "reply_count": 4, "repost_count": 5,
    "quote_count": 2,
}  # fmt: skip
ON_IG = {"views": 2000, "likes": 0, "comments": 7}
UNKNOWN = (None, None, None, None)


@pytest.fixture(autouse=True)
def identified(room):
    probes.identify(room, X)


def after(desk, **span):
    desk.clock.advance(**span)
    reading.read_due(desk.room)


def listed(room):
    return [
        (each.views, each.likes, each.comments, each.shares)
        for each in result_records.every_record(room)
    ]


def ages(room):
    with room.db.read() as session:
        kept = session.scalars(select(Reading).order_by(Reading.read_at))
        return [(each.age, round(each.age_seconds / 3600)) for each in kept]


def test_a_post_is_read_three_times_and_our_own_replies_are_not_comments(desk, room, x, ig):
    draft_id = desk.publish(x=THREAD)
    corrections.correct(room, draft_id, "RALAT: harganya salah.", "Ana")
    desk.work()
    x.posts[0].figures, x.posts[1].figures = ON_X, {"impression_count": 50}
    ig.posts[0].figures = ON_IG
    after(desk, minutes=55)
    assert listed(room) == [UNKNOWN, UNKNOWN]
    after(desk, minutes=6)
    assert listed(room) == [(900, 30, 4, 7), (2000, 0, 7, None)]
    for hours in (1, 22, 1, 47, 100):
        after(desk, hours=hours)
    on_time = [(Age.HOUR, 1), (Age.DAY, 24), (Age.THREE_DAYS, 72)]
    assert ages(room)[::2] == ages(room)[1::2] == on_time
    assert x.posts_returned == ig.calls["insights"] == 3


def test_a_late_reading_keeps_its_true_age_and_is_compared_with_nothing(desk, room, x):
    desk.publish(X)
    x.posts[0].figures = ON_X
    after(desk, hours=40)
    after(desk, hours=1)
    assert ages(room) == [(Age.OTHER, 40)] and x.posts_returned == 1
    for age in (Age.HOUR, Age.DAY, Age.THREE_DAYS):
        view = results.view(room, X, Metric.VIEWS, age)
        assert (view.summary.overall, view.summary.unknown, view.summary.by_day) == (None, 1, {})
    assert view.latest[0].figures.views == 900
    after(desk, hours=31)
    assert ages(room)[-1] == (Age.THREE_DAYS, 72)


def test_twenty_threads_a_day_cost_six_cents_a_day_to_read(desk, room, x):
    credential, daily = records.connected(room, X).credential, []
    began = desk.clock()
    for _day in range(4):  # on the fourth, every age is being read
        before = x.posts_returned
        for hour in range(24):
            if hour < 20:
                ids = [x.store("first").id]
                for _ in range(1 + hour % 2):
                    ids.append(x.store("next", parent=ids[-1]).id)
                with room.db.write() as session:
                    add_live(session, desk.clock(), "News", {X: ids}, credential)
            after(desk, hours=1, seconds=1)
        daily.append((x.posts_returned - before) * 0.001)
    assert daily == pytest.approx([0.021, 0.04, 0.041, 0.06], abs=0.002)
    assert x.calls["me"] == 1
    with room.db.read() as session:
        assert ledger.dollars_since(session, began) == pytest.approx(sum(daily))


def test_paid_reads_stop_at_the_cap_and_free_ones_go_on(desk, room, x, ig):
    desk.publish()
    x.posts[0].figures, ig.posts[0].figures = ON_X, ON_IG
    prefer(room, daily_cap=0)
    after(desk, minutes=61)
    assert x.calls["timeline"] == 0 and listed(room)[1][0] == 2000
    assert "cap" in str(results.overview(room).problems[0])
    prefer(room, daily_cap=5)
    after(desk, minutes=6)
    assert ages(room) == [(Age.HOUR, 1)] * 2 and results.overview(room).problems == []


@on_both_databases
def test_two_workers_read_each_post_once(desk, room, x):
    for number in range(3):
        desk.publish(X, x=f"{'!' * number}{SINGLE}")
    desk.clock.advance(minutes=61)
    x.delay = 0.05
    with ThreadPoolExecutor() as pool:
        list(pool.map(reading.read_due, [room] * 3))
    assert x.posts_returned == len(ages(room)) == 3
    assert results.view(room, X, Metric.VIEWS).summary.known == 3


@pytest.mark.parametrize(
    "reply", [problem(503), problem(429), Reply({"errors": [{"title": "Forbidden"}]}), Reply([])]
)
def test_failures_back_off_and_leave_publishing_alone(desk, room, x, reply):
    desk.publish(X)
    x.fail("timeline", reply, times=100)
    for _ in range(36):
        after(desk, minutes=5)
    assert 2 <= x.calls["timeline"] <= 5 and listed(room) == [UNKNOWN]
    assert results.overview(room).problems and account_status.problem(room, X) is None
    assert desk.sent(desk.publish(X, x=THREAD)).live
    x.mend()
    after(desk, hours=2)
    assert len(ages(room)) == 2 and results.overview(room).problems == []


def test_a_missing_permission_is_explained_once_and_breaks_no_account(desk, room, x, ig):
    desk.publish()
    ig.grants_insights, ig.posts[0].figures = False, ON_IG
    x.fail("timeline", problem(403, "Forbidden"), times=100)
    for _ in range(4):
        after(desk, hours=2)
    on_x, on_ig = map(str, results.overview(room).problems)
    assert "tweet.read" in on_x and "instagram_business_manage_insights" in on_ig
    with room.db.read() as session:
        told = session.scalars(select(Notice).where(Notice.link == "/results"))
        assert [str(notice.message) for notice in told] == [on_x, on_ig]
    assert account_status.problem(room, X) is account_status.problem(room, IG) is None
    assert listed(room) == [UNKNOWN, UNKNOWN]
    ig.grants_insights = True
    after(desk, hours=2)
    assert listed(room)[1][0] == 2000 and len(results.overview(room).problems) == 1


@on_both_databases
def test_what_has_no_figures_stays_unknown(desk, room, x, ig):
    desk.publish()  # deleted in X's app, and not yet counted by Instagram
    x.posts[0].deleted = True
    by_hand = seed(room, title="By hand")
    desk.approve(by_hand, X, when=desk.clock() + timedelta(days=9))
    delivery_actions.mark_live(room, desk.sent(by_hand).id, "Ana")
    outbox = seed(room, title="Outbox")
    approvals.approve(room, outbox, 1, "Ana", [X], outbox=True)
    desk.publish(sample=True)
    after(desk, minutes=61)
    assert listed(room) == [UNKNOWN] * 3 and ages(room) == []
    assert x.calls["timeline"] == 1 and results.overview(room).problems == []
    view = results.view(room, X, Metric.VIEWS)
    assert view.summary.unknown == 2 and [line.can_be_read for line in view.latest] == [False, True]
    ig.posts[0].figures = ON_IG
    after(desk, hours=23)
    assert ages(room) == [(Age.DAY, 24)]


def test_a_marked_post_is_aged_by_the_platform_and_forgotten_with_its_mark(desk, room, x):
    draft_id = seed(room)
    desk.approve(draft_id, X, when=desk.clock() + timedelta(days=9))
    post, delivery_id = (
        x.store(SINGLE, age=timedelta(hours=5), figures=ON_X),
        desk.sent(draft_id).id,
    )
    delivery_actions.mark_live(room, delivery_id, "Ana", f"https://x.com/warta/status/{post.id}")
    after(desk, minutes=61)
    assert ages(room) == [(Age.OTHER, 6)]
    delivery_actions.unmark(room, delivery_id, "Ana")
    delivery_actions.mark_live(room, delivery_id, "Ana")
    after(desk, hours=18)
    assert listed(room) == [UNKNOWN] and x.posts_returned == 1


def test_a_post_that_was_taken_down_is_neither_read_nor_shown(desk, room, x):
    draft_id = desk.publish(X)
    after(desk, minutes=61)
    corrections.retract(room, draft_id, "Wrong", "Ana")
    assert listed(room) == results.overview(room).platforms == []
    desk.work()
    after(desk, hours=23)
    assert x.calls["timeline"] == 1 and ages(room) == []


def test_a_post_is_read_only_through_the_account_that_it_went_to(desk, room, make_room, x):
    desk.publish(X)
    desk.clock.advance(minutes=61)
    other = make_room(x_api_url=x.url, x_access_token=x.add_account("lain").token)
    assert reading.read_now(other)[:-1] == [] and x.calls["timeline"] == 0
    renewed = make_room(x_api_url=x.url, x_access_token=x.issue_tokens()["access_token"])
    reading.read_now(renewed)
    assert ages(room) == [(Age.HOUR, 1)]


def test_a_story_is_read_within_its_day_and_is_a_format_of_its_own(desk, room, ig, warta):
    desk.publish(IG, story=True, slides=[jpeg()])
    ig.posts[0].figures, ig.stories[0].figures = ON_IG, {"views": 80, "replies": 2, "shares": 1}
    ig.fail("insights", graph_error(10, message="Not enough viewers"))  # the newest is read first
    after(desk, minutes=61)
    assert len(ages(room)) == 1 and results.overview(room).problems == []
    for hours in (21, 2, 48):
        after(desk, hours=hours)
    assert ig.calls["insights"] == 5
    summary = results.view(room, IG, Metric.VIEWS, Age.DAY).summary
    assert summary.by_format == {Format.CAROUSEL: (2000, 1), Format.STORY: (80, 1)}
    assert summary.overall == 2000
    [story] = warta.json("results", "--stories")
    assert [story[metric] for metric in Metric] == [80, None, 2, 1]


def test_the_command_lists_figures_and_reads_them_on_request(desk, room, x, ig, warta):
    assert warta.json("results") == []
    draft_id = desk.publish()
    x.posts[0].figures, ig.grants_insights = ON_X, False
    unread = dict.fromkeys(("views", "likes", "comments", "shares", "read_at"))
    assert warta.json("results") == [
        {"draft_id": draft_id, "platform": p} | unread for p in (X, IG)
    ]
    given = {f"WARTA_{name.upper()}": value for name, value in (x.settings | ig.settings).items()}
    done = warta("results", "--refresh", **given)
    assert "instagram_business_manage_insights" in done.stderr
    assert [line.split()[2] for line in done.stdout.splitlines()[1:]] == ["900", "unknown"]
    after(desk, minutes=61)
    assert ages(room) == [(Age.OTHER, 0), (Age.HOUR, 1)]


@on_both_databases
def test_a_backup_holds_the_readings_and_retention_leaves_the_last(desk, room, x, tmp_path):
    desk.publish(X)
    for hours in (1.01, 23, 48):
        after(desk, hours=hours)
    backup = backups.save(room.db, tmp_path / "backup.db", room.now())
    desk.clock.advance(days=100)
    retention.apply(room)
    assert ages(room) == [(Age.THREE_DAYS, 72)]
    restoring.restore(room, backup, replace=True)
    assert len(ages(room)) == 3

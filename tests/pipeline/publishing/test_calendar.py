from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from core.messages import WartaError
from pipeline.desk import approvals, calendar, delivery_actions, today
from tests.pipeline.publishing.conftest import IG, X
from tests.support.rooms import on_both_databases
from tests.support.seeding import CAPTION, SINGLE, prefer, seed

MONDAY = date(2027, 1, 4)


def at(day, hour, zone="Asia/Jakarta", first=MONDAY):
    return datetime.combine(first + timedelta(days=day), time(hour), ZoneInfo(zone))


@pytest.fixture(autouse=True)
def monday_morning(desk):
    prefer(desk.room, slots=[time(6), time(19)])
    desk.clock.set(at(0, 8))


def schedule(desk, word, when, *platforms):
    draft = seed(desk.room, f"{word}! {SINGLE}", f"{word}! {CAPTION}")
    desk.approve(draft, *platforms, when=when)
    return draft


def posts(desk):
    return [post for day in calendar.days(desk.room, MONDAY, 7) for post in day.posts]


@on_both_databases
def test_the_week_lists_posts_on_the_outlets_days_and_only_slots_still_free(desk):
    live = desk.publish()
    early = schedule(desk, "wah", at(2, 6))  # still Tuesday in UTC
    split = schedule(desk, "nah", at(1, 19), X)
    desk.approve(split, IG, when=at(3, 19))
    delivery_actions.cancel(desk.room, desk.sent(schedule(desk, "hore", at(4, 6), X)).id, "Ana")
    schedule(desk, "aduh", at(7, 0))

    week = calendar.days(desk.room, MONDAY, 7)

    assert [[(p.draft_id, p.platforms, p.waiting) for p in day.posts] for day in week] == [
        [(live, [X, IG], False)],
        [(split, [X], True)],
        [(early, [X, IG], True)],
        [(split, [IG], True)],
        *[[]] * 3,
    ]
    assert [day.free for day in week[:5]] == [
        [at(0, 19)],
        [at(1, 6)],
        [at(2, 19)],
        [at(3, 6)],
        [at(4, 6), at(4, 19)],
    ]


def test_slots_keep_their_hour_across_a_clock_change(desk):
    prefer(desk.room, timezone="Europe/Berlin", slots=[time(9)])
    days = calendar.days(desk.room, date(2027, 3, 27), 2)
    assert [day.free[0].astimezone(UTC).hour for day in days] == [8, 7]


def test_a_moved_post_goes_out_once_at_its_new_time_and_frees_the_old(desk, x, ig):
    schedule(desk, "wah", at(0, 19))
    [post] = posts(desk)
    calendar.move(desk.room, post, at(1, 6), "Bo")
    with pytest.raises(WartaError, match="no longer scheduled"):  # a second tab
        calendar.move(desk.room, post, at(2, 6), "Ana")
    assert calendar.days(desk.room, MONDAY, 1)[0].free == [at(0, 19)]
    for moment, count in ((at(0, 19), 0), (at(1, 6), 1), (at(2, 6), 1)):
        desk.clock.set(moment)
        desk.work()
        assert (len(x.posts), len(ig.live)) == (count, count)


def test_a_move_takes_neither_a_past_time_nor_another_posts_slot(desk):
    schedule(desk, "wah", at(0, 19))
    schedule(desk, "nah", at(1, 6))
    before = posts(desk)
    for when, cause in ((at(1, 6), "Another post has taken"), (at(0, 6), "has passed")):
        with pytest.raises(WartaError, match=cause):
            calendar.move(desk.room, before[0], when, "Bo")
    assert posts(desk) == before


def test_a_move_neither_lifts_a_hold_nor_revives_an_edited_post(desk, x):
    late, edited = schedule(desk, "wah", at(0, 19)), schedule(desk, "nah", at(1, 6))
    seen = posts(desk)
    desk.edit(edited, X, f"Eh! {SINGLE}")
    desk.clock.set(at(0, 22))
    desk.work()
    for post in seen:
        with pytest.raises(WartaError, match="no longer scheduled"):
            calendar.move(desk.room, post, at(3, 6), "Bo")
    assert (desk.sent(late).state, desk.sent(edited).state) == ("held", "cancelled")


@pytest.mark.parametrize("hours_behind", [0, 2])
def test_a_story_moves_with_its_feed_post(desk, ig, hours_behind):
    draft = schedule(desk, "wah", at(1, 6))
    approvals.approve(desk.room, draft, 1, "Ana", (), at(1, 6 + hours_behind), story=True)
    calendar.move(desk.room, posts(desk)[0], at(2, 19), "Ana")
    assert desk.story(draft).due_at == at(2, 19 + hours_behind)
    for hour in (19, 21):
        desk.clock.set(at(2, hour))
        desk.work()
    assert (len(ig.posts), len(ig.stories)) == (1, 1)


def test_a_story_takes_no_slot_and_needs_none(desk):
    draft = desk.publish()
    approvals.approve(desk.room, draft, 1, "Ana", (), at(0, 19), story=True)
    assert calendar.days(desk.room, MONDAY, 1)[0].free == [at(0, 19)]
    assert approvals.next_slot(desk.room) == at(0, 19)
    assert [post.at for post in today.day(desk.room).posts] == [at(0, 8)]
    schedule(desk, "wah", at(1, 6))
    schedule(desk, "nah", at(1, 19))
    _, story, post, _ = posts(desk)
    assert (story.platforms, story.story) == ([], True)
    calendar.move(desk.room, post, at(0, 19), "Ana")
    calendar.move(desk.room, story, at(1, 19), "Ana")
    assert [post.at for post in posts(desk)] == [at(0, 8), at(0, 19), at(1, 19), at(1, 19)]

"""X sources against the X stand-in, which holds each request to X's specification."""

import httpx
import pytest

from pipeline.desk import sources
from tests.connectors.test_social import spent
from tests.standins.server import Reply
from tests.standins.x import XStandIn, problem
from tests.support.line import prefer
from tests.support.shared import shared
from tests.support.sources import fetch, stored

KINDS = [("x:News", "search"), ("@warta_test", "timeline")]


@pytest.fixture
def room(make_room, x):
    return make_room(**x.settings)


def follow(room, x, address):
    x.store("News from before")
    sources.add(room, address, "editor")
    fetch(room)


def write(x, count):
    for _ in range(count):
        x.store(f"News number {len(x.posts)}")


def collected(room):
    return sorted(item.raw.content for item in stored(room))


@pytest.mark.parametrize(("address", "route"), KINDS)
def test_every_new_post_is_read_however_many_and_the_bill_is_counted(room, x, address, route):
    follow(room, x, address)
    write(x, 130)
    assert len(fetch(room).new_ids) == 100
    write(x, 25)
    x.fail(route, problem(503), after=1)
    assert len(fetch(room).new_ids) == 20
    assert fetch(room).failures == []
    assert collected(room) == sorted(x.texts)
    assert spent(room) == pytest.approx(x.bill)
    calls = x.calls[route]
    assert fetch(room).new_ids == [] and x.calls[route] == calls + 1


def test_paging_stops_short_of_the_cap_and_goes_on_when_it_is_raised(room, x):
    follow(room, x, "x:News")
    write(x, 70)
    prefer(room, daily_cap=0.7)
    harvest = fetch(room)
    assert len(harvest.new_ids) == 40 and "cap" in str(harvest.failures[0].message)
    assert x.bill <= 0.7
    prefer(room, daily_cap=5)
    fetch(room)
    assert collected(room) == sorted(x.texts)


def test_many_searches_at_once_do_not_reserve_the_cap_away(room, x):
    x.delay = 0.1
    assert fetch(room, addresses=[f"x:game{number}" for number in range(14)]).failures == []


def test_a_new_source_does_not_buy_its_whole_past(room, x):
    write(x, 50)
    follow(room, x, "@warta_test")
    fetch(room)
    assert len(stored(room)) == 20


def test_nulls_that_x_may_send_are_read(room, x):
    x.nulls = True
    texts = ["News with no link", "News at https://kabut.example/a", "News " + "at length " * 40]
    for text in texts:
        x.store(text)
    assert fetch(room, addresses=["x:News"]).failures == []
    assert len(stored(room)) == 3 and texts[2].strip() in collected(room)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (problem(403, "Blocked until the next cycle.", "SpendCapReached"), "spending limit"),
        (problem(429, "Usage cap exceeded: Monthly product cap", "UsageCapExceeded"), "this month"),
        (problem(403, "The app is not enrolled."), "developer console"),
    ],
)
def test_a_billing_block_is_named_and_not_waited_out(room, x, reply, cause):
    follow(room, x, "x:News")
    x.fail("search", reply)
    assert cause in str(fetch(room).failures[0].message)
    assert sources.listed(room)[0].resting_until is None


@pytest.mark.parametrize("query", ["tweet.fields=created_at", "post.fields=note_tweet", ""])
def test_the_stand_in_fails_a_test_that_breaks_the_specification(query):
    shared("specs/x-openapi.json")
    with pytest.raises(AssertionError, match="GET /2/users/4242/tweets"), XStandIn() as x:
        x._page = lambda *_: Reply({"data": [{"id": 5 if not query else "5"}]})
        headers = {"Authorization": f"Bearer {x.token}"}
        httpx.get(f"{x.url}/2/users/4242/tweets?{query}", headers=headers)

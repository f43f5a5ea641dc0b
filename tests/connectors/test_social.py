"""Reddit through praw and X through tweepy, over HTTP."""

import json
import logging
import re
from datetime import timedelta

import pytest

from core.contracts.items import Tier
from pipeline.desk import sources
from pipeline.spending import caps
from pipeline.store import key_values
from tests.standins.reddit import SECRET, Reddit, post
from tests.standins.server import Reply
from tests.support.shared import shared
from tests.support.sources import fetch, stored

SEARCH = "/2/tweets/search/recent"
TOKEN = "x-token-55d1"


def capture(name):
    return json.loads(shared(f"captures/{name}.json").read_bytes())


@pytest.fixture
def reddit():
    with Reddit() as server:
        yield server


@pytest.fixture
def x_room(make_room, sites):
    return make_room(x_access_token=TOKEN, x_api_url=sites.url)


def spent(room):
    with room.db.read() as session:
        return caps.budgets(room, session)[0].spent


@pytest.mark.parametrize("name", ["reddit-worldnews", "reddit-search"])
def test_reddit_captures(make_room, reddit, name):
    room, listing = make_room(**reddit.settings), capture(name)
    reddit.load("news", listing)
    assert fetch(room, addresses=["r/news"]).failures == []
    assert [(item.raw.title, item.raw.published.timestamp()) for item in stored(room)] == [
        (" ".join(child["data"]["title"].split()), child["data"]["created_utc"])
        for child in listing["data"]["children"]
    ]
    assert {hit.path.rstrip("/") for hit in reddit.requests[1:]} == {"/r/news/hot"}


def test_a_reddit_post_carries_its_target_votes_and_flags(make_room, reddit):
    room = make_room(**reddit.settings)
    target = "https://pixelwire.example/a"
    reddit.subreddits["Games"] = [post(1, url=target, score=900, over_18=True, stickied=True)]
    fetch(room, addresses=["r/Games"])
    [raw] = [item.raw for item in stored(room)]
    assert (raw.links, raw.engagement, raw.adult, raw.pinned) == ([target], 900, True, True)
    assert (raw.outlet, raw.tier) == ("r/Games", Tier.COMMUNITY)


def test_reddit_is_told_the_apps_version_and_owner(make_room, reddit):
    reddit.subreddits["Games"] = [post(1)]
    fetch(make_room(**reddit.settings, reddit_username="u/kabut"), addresses=["r/Games"])
    for request in reddit.requests:
        assert re.match(r"python:warta:v\d\S+ \(by /u/kabut\)", request.headers["User-Agent"])


def test_a_429_on_page_two_keeps_page_one_and_rests_until_the_reset(make_room, reddit, clock):
    room = make_room(**reddit.settings)
    reddit.subreddits["Games"] = [post(number) for number in range(40)]
    sources.add(room, "r/Games", "editor")
    reddit.allowance = 1
    harvest = fetch(room)
    assert len(harvest.new_ids) == 25 and "fewer requests" in str(harvest.failures[0].message)
    rest = sources.listed(room)[0].resting_until - stored(room)[0].first_seen
    assert timedelta(seconds=540) <= rest < timedelta(seconds=570)
    asked, reddit.allowance = len(reddit.requests), 100
    assert fetch(room).failures and len(reddit.requests) == asked
    clock.advance(seconds=541)
    assert len(fetch(room).new_ids) == 15


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "private, missing or closed"),
        ({"reddit_client_secret": SECRET + "x"}, "refused the client ID"),
        ({"reddit_client_id": None}, "not connected"),
    ],
)
def test_reddit_failures_name_their_cause(make_room, reddit, settings, cause):
    [failure] = fetch(make_room(**reddit.settings | settings), addresses=["r/nothing"]).failures
    assert cause in str(failure.message)


def test_an_x_search_is_billed_and_asks_only_for_what_is_new(x_room, sites, caplog):
    caplog.set_level(logging.DEBUG)
    reply = capture("x-search")
    nothing = {"meta": {"result_count": 0}}
    sites.route(SEARCH, lambda request: Reply(nothing if "since_id" in request.query else reply))
    sources.add(x_room, "x:ashen tide -is:reply", "editor")
    before = spent(x_room)
    first, second = fetch(x_room), fetch(x_room)
    assert (len(first.new_ids), second.seen_ids, second.failures) == (4, first.seen_ids, [])
    last = sites.requests[-1]
    assert last.query["query"] == "ashen tide -is:reply"
    assert last.query["since_id"] == reply["meta"]["newest_id"]
    assert last.headers["Authorization"] == f"Bearer {TOKEN}"
    posts = len(reply["data"]) + len(reply["includes"]["tweets"])
    authors = len(reply["includes"]["users"])
    assert spent(x_room) - before == pytest.approx(posts * 0.005 + authors * 0.01)
    assert TOKEN not in caplog.text


def test_an_x_account_is_looked_up_once(x_room, sites):
    user = {"data": {"id": "77", "name": "Kabut", "username": "kabut"}}
    sites.route("/2/users/by/username/kabut", Reply(user))
    sites.route("/2/users/77/tweets", Reply(capture("x-timeline")))
    sources.add(x_room, "https://twitter.com/kabut", "editor", Tier.OFFICIAL)
    sites.requests.clear()
    fetch(x_room), fetch(x_room)
    assert [(item.raw.outlet, item.raw.tier) for item in stored(x_room)] == [("@kabut", 1)] * 5
    assert len(sites.hits("/2/users/by/username/kabut")) == 1


@pytest.mark.parametrize("word", ["tweet", "post"])
def test_a_repost_that_is_cut_short_is_read_from_its_full_original(x_room, sites, word):
    cut = "Reports say that Ochre Kiln is closing &amp; that Dustcaller is…"
    full = "Reports say that Ochre Kiln is closing &amp; that Dustcaller is dead. This is false."
    repost = {"id": "2", "text": f"RT @ochre: {cut}", "author_id": "20"}
    repost[f"referenced_{word}s"] = [{"type": "retweeted", "id": "1"}]
    includes = {
        f"{word}s": [{"id": "1", "text": cut, "author_id": "10", f"note_{word}": {"text": full}}],
        "users": [{"id": "20", "username": "fan"}],
    }
    sites.route(SEARCH, Reply({"data": [repost], "includes": includes}))
    fetch(x_room, addresses=["x:dustcaller"])
    [raw] = [item.raw for item in stored(x_room)]
    assert raw.content == full.replace("&amp;", "&") and raw.whole
    assert (raw.outlet, raw.url) == ("@ochre", "https://x.com/ochre/status/1")
    assert "referenced_posts" in sites.requests[0].query["expansions"]


def test_a_pasted_link_to_a_post_reads_that_post(x_room, sites):
    sites.route("/2/tweets", Reply({"data": [{"id": "5", "text": "Ashen Tide has gone gold."}]}))
    fetch(x_room, link="https://x.com/kabut/status/5?s=20")
    assert [item.raw.title for item in stored(x_room)] == ["Ashen Tide has gone gold."]


def test_a_since_id_that_x_finds_too_old_is_dropped(x_room, sites):
    found = {"data": [{"id": "5", "text": "News"}], "meta": {"newest_id": "5"}}
    sites.route(
        SEARCH, lambda asked: Reply(status=400) if "since_id" in asked.query else Reply(found)
    )
    sources.add(x_room, "x:news", "editor")
    assert fetch(x_room).failures == fetch(x_room).failures == []


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "X refused"), (402, "credit"), (503, "HTTP 503")]
)
def test_x_failures_name_their_cause_and_cost_nothing(x_room, sites, status, cause):
    sites.fail(SEARCH, status)
    assert cause in str(fetch(x_room, addresses=["x:news"]).failures[0].message)
    assert spent(x_room) == 0


def test_x_rests_until_its_reset(x_room, sites):
    sites.route(SEARCH, Reply({"meta": {"result_count": 0}}))
    sources.add(x_room, "x:news", "editor")
    reset = int(x_room.now().timestamp()) + 700
    sites.fail(SEARCH, 429, {"x-rate-limit-reset": reset})
    fetch(x_room)
    assert reset <= sources.listed(x_room)[0].resting_until.timestamp() < reset + 30


def test_x_has_the_same_deadline_as_a_feed_and_the_lost_page_counts(make_room, sites):
    room = make_room(x_access_token=TOKEN, x_api_url=sites.url, source_deadline_seconds=0.4)
    sites.drip(SEARCH)
    assert "did not finish" in str(fetch(room, addresses=["x:news"]).failures[0].message)
    assert spent(room) == 0.5


def test_x_is_not_asked_once_the_cap_is_reached(x_room, sites):
    with x_room.db.write() as session:
        key_values.put(session, "preferences", {"daily_cap": 0})
    assert "cap" in str(fetch(x_room, addresses=["x:news"]).failures[0].message)
    assert sites.requests == []

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest

from connectors.sources import starters
from connectors.sources.articles import read_article
from connectors.sources.pictures import fetch_picture
from core.contracts.items import FetchOrder, ListedSource, PastedText, Tier
from core.messages import WartaError
from pipeline.desk import items, source_edits, sources
from pipeline.news import collecting
from pipeline.store.sources import add
from tests.standins.server import Reply
from tests.standins.sites import BLOCK_PAGE, article, entry, rss
from tests.support.rooms import on_both_databases, wait_for
from tests.support.sources import fetch, stored

SITE = "https://pixelwire.example"
STORY = "Studio Kabut announced that Ashen Tide launches in February on PC and PS5. " * 3


def news(*names):
    return rss(*(entry(name, f"{SITE}/{name}", f"About {name}.") for name in names))


def follow(room, *urls):
    listed = [ListedSource(name=url.rpartition("/")[2], address=url, tier=2) for url in urls]
    with room.db.write() as session:
        return [source.id for source in add(session, room.vault, listed)]


@on_both_databases
def test_a_second_fetch_is_conditional_and_a_rerun_is_not(room, sites):
    follow(room, sites.serve("/feed", news("a", "b")))
    first, second, again = fetch(room), fetch(room), fetch(room, fresh=True)
    assert len(first.new_ids) == 2 and second.new_ids == again.new_ids == []
    assert first.seen_ids == second.seen_ids == again.seen_ids == first.new_ids
    assert ["If-None-Match" in hit.headers for hit in sites.requests] == [False, True, False]


def test_last_modified_is_sent_back(room, sites):
    stamp = "Fri, 25 Dec 2026 03:00:00 GMT"
    follow(room, sites.route("/feed", Reply(news("a"), headers={"Last-Modified": stamp})))
    fetch(room), fetch(room)
    assert sites.requests[1].headers["If-Modified-Since"] == stamp


def test_sources_are_read_side_by_side_with_progress(room, sites):
    together, steps = Barrier(12, timeout=15), []

    def reply(request):
        together.wait()
        return Reply(news(request.path[1:]))

    follow(room, *(sites.route(f"/{n}", reply) for n in range(12)))
    harvest = collecting.collect(room, FetchOrder(), lambda *step: steps.append(step))
    assert len(harvest.new_ids) == 12
    assert (steps[0], steps[-1]) == ((0, 12), (12, 12))


def test_a_source_is_stored_while_a_slower_one_is_still_being_read(room, sites):
    slow = sites.route("/slow", lambda _: wait_for(lambda: stored(room)) and Reply(news("b")))
    follow(room, slow, sites.serve("/quick", news("a")))
    assert len(fetch(room).new_ids) == 2


def test_broken_sources_show_as_failing_and_the_rest_load(make_room, sites):
    room = make_room(source_deadline_seconds=4)
    broken = [sites.hang("/silent"), sites.drip("/drip", 1), sites.serve("/wall", BLOCK_PAGE)]
    follow(room, *broken, sites.fail("/down"), sites.serve("/good", news("a")))
    harvest = fetch(room)
    assert len(harvest.new_ids) == 1
    causes = {"silent": "4 seconds", "drip": "4 seconds", "wall": "not a feed", "down": "HTTP 500"}
    assert [failure.name for failure in harvest.failures] == list(causes)
    *failing, good = sources.listed(room)
    assert all(causes[source.name] in str(source.error) for source in failing)
    assert (good.error, good.new_count) == (None, 1)


def test_a_block_page_stays_an_error_though_it_has_an_etag(room, sites):
    follow(room, sites.serve("/news", article("We have moved", STORY)))
    assert fetch(room).failures and fetch(room).failures


def test_a_retry_reads_one_source_and_clears_its_error(room, sites):
    broken, _ = follow(room, sites.fail("/one"), sites.serve("/two", news("b")))
    fetch(room)
    sites.serve("/one", news("a"))
    assert len(fetch(room, source_ids=[broken]).new_ids) == 1
    assert [source.error for source in sources.listed(room)] == [None, None]
    assert len(sites.hits("/two")) == 1


def test_a_failing_source_is_polled_less_often_but_never_dropped(make_room, sites, clock):
    room = make_room(poll_minutes=15)
    bad, good, off = follow(room, sites.fail("/bad"), sites.serve("/a", news()), f"{sites.url}/off")
    source_edits.change(room, off, "editor", enabled=False)
    assert collecting.due_sources(room) == [bad, good]
    for _ in range(8):
        fetch(room)
    assert collecting.due_sources(room) == []
    clock.advance(minutes=16)
    assert collecting.due_sources(room) == [good]
    clock.advance(hours=6)
    assert collecting.due_sources(room) == [bad, good]
    assert sites.hits("/off") == []


def test_a_source_that_asks_for_a_pause_gets_it(room, sites, clock):
    follow(room, sites.fail("/feed", 429, {"Retry-After": 600}))
    fetch(room)
    assert "10 min" in str(fetch(room, fresh=True).failures[0].message)
    assert len(sites.requests) == 1
    clock.advance(minutes=11)
    sites.serve("/feed", news("a"))
    assert fetch(room).new_ids


@on_both_databases
def test_ten_links_that_share_a_guid_are_ten_items_after_every_poll(room, sites):
    follow(room, f"{sites.url}/feed")
    for first in (0, 0, 5):
        links = [entry(f"News {n}", f"{SITE}/{n}", guid="same") for n in range(first, first + 10)]
        sites.serve("/feed", rss(*links))
        assert len(fetch(room, fresh=True).seen_ids) == 10
    assert [item.raw.title for item in stored(room)] == [f"News {n}" for n in range(15)]


@on_both_databases
def test_a_new_headline_and_url_under_one_guid_is_the_same_item(room, sites):
    same = {"guid": "post-7", "published": "Fri, 25 Dec 2026 03:00:00 GMT"}
    follow(room, sites.serve("/feed", rss(entry("Ashen Tide dated", f"{SITE}/dated", **same))))
    before = fetch(room)
    sites.serve("/feed", rss(entry("Kabut's RPG is out in February", f"{SITE}/february", **same)))
    after = fetch(room)
    assert (after.new_ids, after.seen_ids) == ([], before.new_ids)
    assert [item.raw.url for item in stored(room)] == [f"{SITE}/february"]


def test_a_guid_that_is_used_again_for_other_news_is_a_new_item(room, sites):
    follow(room, sites.serve("/feed", rss(entry("Ashen Tide dated", f"{SITE}/a", guid="1"))))
    fetch(room)
    sites.serve("/feed", rss(entry("Frostline patched", f"{SITE}/b", guid="1")))
    assert fetch(room).new_ids and len(stored(room)) == 2


def test_changed_text_at_one_url_updates_the_item(room, sites):
    follow(room, sites.serve("/feed", rss(entry("Price", f"{SITE}/a", "It costs $39.99."))))
    fetch(room)
    sites.serve("/feed", rss(entry("Price", f"{SITE}/a?utm_source=rss", "It costs $29.99.")))
    assert fetch(room).new_ids == []
    [item] = stored(room)
    assert item.raw.content == "It costs $29.99." and item.changed_at


@pytest.mark.parametrize("texts", [("Teaser.", STORY), (STORY, "Teaser.")], ids=["short", "long"])
def test_two_sources_that_carry_one_page_leave_the_fuller_text(room, sites, texts):
    for number, text in enumerate(texts):
        follow(room, sites.serve(f"/{number}", rss(entry("A", f"{SITE}/a", text))))
        fetch(room)
    [before] = stored(room)
    fetch(room, fresh=True)
    [after] = stored(room)
    assert (after.raw.content, after.content_version) == (STORY.strip(), before.content_version)


def test_a_change_log_on_one_page_gives_an_item_for_each_entry(room, sites):
    follow(room, sites.serve("/feed", rss(*(entry(f"1.{n}", f"{SITE}/log#{n}") for n in range(3)))))
    assert len(fetch(room).new_ids) == 3 and fetch(room, fresh=True).new_ids == []


def test_an_item_dated_in_the_future_or_not_at_all_counts_from_first_sight(room, sites, clock):
    ahead = entry("Ahead", f"{SITE}/a", published=room.now() + timedelta(days=3))
    follow(room, sites.serve("/feed", rss(ahead, entry("Undated", f"{SITE}/b"))))
    fetch(room)
    sighted = stored(room)[0].first_seen
    clock.advance(days=5)
    fetch(room, fresh=True)
    assert [item.dated for item in items.latest(room, 5)] == [sighted, sighted]


@on_both_databases
def test_two_fetches_at_once_store_each_item_once(room, sites):
    follow(room, sites.serve("/feed", news(*"abcdef")))
    with ThreadPoolExecutor() as pool:
        harvests = list(pool.map(lambda _: fetch(room), range(3)))
    assert sum(len(harvest.new_ids) for harvest in harvests) == len(stored(room)) == 6


def test_given_addresses_replace_the_saved_ones_and_their_hosts_are_trusted(room, sites, tmp_path):
    follow(room, f"{sites.url}/saved".replace("127.0.0.1", "localhost"))
    (tmp_path / "saved.xml").write_bytes(news("b"))
    page = sites.serve("/page", article("Ashen Tide", STORY))
    with pytest.raises(WartaError, match="private"):
        read_article(page, collecting.trusted_hosts(room))
    assert len(fetch(room, addresses=[sites.serve("/feed", news("a")), "saved.xml"]).new_ids) == 2
    assert sites.hits("/saved") == [] and len(sources.listed(room)) == 1
    assert read_article(page, collecting.trusted_hosts(room)).content == STORY.strip()


def test_starters_serve_only_a_desk_that_never_chose(make_room, sites, monkeypatch, tmp_path):
    starter = ListedSource(name="Starter", address=sites.serve("/starter", news("a")), tier=2)
    monkeypatch.setattr(starters, "STARTERS", [starter])
    chosen = make_room(home=tmp_path / "chosen")
    source_edits.remove(chosen, sources.add(chosen, sites.serve("/own", news("b")), "me").id, "me")
    new = make_room(poll_minutes=15)
    assert fetch(chosen).source_count == fetch(new, source_ids=[]).source_count == 0
    assert collecting.due_sources(new) == [] and sites.hits("/starter") == []
    assert len(fetch(new).new_ids) == 1


def test_a_pasted_link_is_read_whole_and_a_wall_asks_for_the_text(room, sites):
    fetch(room, link=sites.serve("/a", article("Ashen Tide dated", STORY, image="/art.jpg")))
    [raw] = [item.raw for item in stored(room)]
    assert (raw.title, raw.outlet, raw.whole) == ("Ashen Tide dated", "PixelWire", True)
    assert raw.image_urls == [f"{sites.url}/art.jpg"]
    [failure] = fetch(room, link=sites.serve("/wall", BLOCK_PAGE)).failures
    assert "Paste its text" in str(failure.message)


@on_both_databases
def test_pasted_text_is_one_item_however_often_it_is_pasted(room):
    text = PastedText(text=f"Ashen Tide\x00 dated\r\n\r\n{STORY}", outlet="PixelWire")
    assert fetch(room, text=text).new_ids == fetch(room, text=text).seen_ids
    [item] = stored(room)
    assert (item.raw.title, item.raw.tier) == ("Ashen Tide dated", Tier.PRESS)
    assert not item.unedited


def test_pasted_text_fills_in_a_feeds_teaser_and_outlasts_the_next_fetch(room, sites):
    follow(room, sites.serve("/feed", news("a")))
    fetch(room), fetch(room, text=PastedText(text=STORY, url=f"{SITE}/a")), fetch(room, fresh=True)
    assert [(item.raw.title, item.raw.content) for item in stored(room)] == [("a", STORY.strip())]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"link": ""}, "not a web address"),
        ({"link": "/notes/saved.xml"}, "not a web address"),
        ({"text": PastedText(text=" \n")}, "empty"),
        ({"text": PastedText(text="a" * 100_001)}, "longer than"),
        ({"text": PastedText(text=STORY, outlet=" ")}, "Name the outlet"),
    ],
)
def test_a_bad_order_is_refused(room, order, cause):
    with pytest.raises(WartaError, match=cause):
        fetch(room, **order)


@on_both_databases
def test_the_sample_is_fresh_marked_offline_and_loads_once(room, clock):
    assert len(fetch(room, sample=True).new_ids) == 28
    raws = [item.raw for item in stored(room)]
    assert all(raw.sample and raw.whole and ".example/" in raw.url for raw in raws)
    assert all(timedelta() < room.now() - raw.published < timedelta(days=1) for raw in raws)
    assert all(fetch_picture(url, ()) for raw in raws for url in raw.image_urls)
    clock.advance(hours=1)
    assert fetch(room, sample=True).new_ids == []
    assert [item.raw for item in stored(room)] == raws

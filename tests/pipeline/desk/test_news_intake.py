"""What an editor pastes or imports, and polls after time offline."""

import socket
from datetime import UTC, datetime, timedelta

import pytest

from connectors import public_ip
from core.contracts.items import FetchOrder, PastedText
from core.messages import WartaError
from pipeline.desk import runs, sources, stories
from pipeline.news import collecting
from tests.standins.sites import article, entry, rss
from tests.support.line import drain
from tests.support.sources import fetch, stored

STORY = "Studio Kabut announced that Ashen Tide launches in February on PC and PS5. " * 3
LONG_AGO = datetime(2019, 3, 4, 5, tzinfo=UTC)


def paste(room, link):
    run_id = runs.fetch(room, FetchOrder(link=link), "editor")
    drain(room)
    return stories.carrying(room, runs.harvest(room, run_id).seen_ids)


def opml(address):
    return f'<opml><body><outline text="Office" xmlUrl="{address}"/></body></opml>'.encode()


def test_a_pasted_article_keeps_its_age_and_an_old_one_is_not_lifted(room, sites):
    today = room.now().replace(microsecond=0) - timedelta(hours=5)
    [old] = paste(room, sites.serve("/old", article("Ashen Tide dated", STORY, published=LONG_AGO)))
    text = "Frostline servers close on Friday, its publisher said in a note to players. " * 3
    [new] = paste(room, sites.serve("/new", article("Frostline closes", text, published=today)))
    assert (old.at, new.at) == (LONG_AGO, today)
    assert old.score < 0.5 < 0.9 < new.score


def test_the_items_of_a_pasted_feed_keep_their_age_and_are_not_lifted(room, sites):
    names = ("Ashen Tide dated", "Frostline servers close")
    feed = rss(*(entry(name, f"{sites.url}/{name[0]}", published=LONG_AGO) for name in names))
    cards = paste(room, sites.serve("/feed", feed))
    assert [(card.at, card.profile.pasted) for card in cards] == [(LONG_AGO, False)] * 2


def test_a_link_needs_no_scheme_and_a_bad_one_is_refused(room, sites):
    fetch(room, link=sites.serve("/a", article("Ashen Tide", STORY)).removeprefix("http://"))
    fetch(room, text=PastedText(text=STORY, url=" www.pixelwire.example/b#top"))
    assert [item.raw.url for item in stored(room)] == [
        f"{sites.url}/a",
        "https://www.pixelwire.example/b#top",
    ]
    with pytest.raises(WartaError, match="not a web address"):
        fetch(room, text=PastedText(text=STORY, url="see the chat", outlet="PixelWire"))


def test_a_private_host_in_an_opml_file_waits_for_an_owner(make_room, sites, monkeypatch):
    room = make_room()
    sources.import_opml(room, opml(sites.serve("/feed", rss(entry("News", "")))), "editor")
    [source] = sources.listed(room)
    assert source.host_to_trust == "127.0.0.1"
    assert fetch(room).failures and not sites.requests and not collecting.trusted_hosts(room)
    with monkeypatch.context() as patch, pytest.raises(WartaError, match="Only an owner"):
        patch.setattr(sources.members, "role_of", lambda room, name: "editor")
        sources.trust(room, source.id, "sari")
    sources.trust(room, source.id, "editor")
    assert fetch(room).new_ids and sources.listed(room)[0].host_to_trust is None


def test_a_name_that_hides_a_private_host_is_asked_about_once_it_is_tried(room, monkeypatch):
    monkeypatch.setattr(public_ip, "resolve", lambda host: ["127.0.0.1"])
    sources.import_opml(room, opml("http://office.example/feed"), "editor")
    fetch(room)
    assert sources.listed(room)[0].host_to_trust == "office.example"


def test_an_import_leaves_a_typed_host_trusted(room, sites):
    sources.add(room, sites.serve("/a", rss(entry("One", ""))), "editor")
    sources.import_opml(room, opml(sites.serve("/b", rss(entry("Two", "")))), "editor")
    assert len(fetch(room).new_ids) == 2


def test_the_first_poll_after_hours_offline_is_on_time(make_room, sites, clock, monkeypatch):
    def no_network(*_, **__):
        raise socket.gaierror("Temporary failure in name resolution")

    room = make_room(poll_minutes=15)
    source = sources.add(room, sites.serve("/feed", rss(entry("News", ""))), "editor")
    with monkeypatch.context() as offline:
        offline.setattr(socket, "getaddrinfo", no_network)
        for _ in range(12):
            assert fetch(room).failures
            clock.advance(minutes=15)
    assert collecting.due_sources(room) == [source.id]
    assert fetch(room).new_ids

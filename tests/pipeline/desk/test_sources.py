import pytest

from connectors.sources.addresses import source_address
from connectors.sources.opml import read_opml
from core.contracts.items import SourceKind, Tier
from core.messages import WartaError
from core.text.urls import canonical_url
from pipeline.desk import items, source_edits, sources
from pipeline.news import screening
from tests.standins.sites import BLOCK_PAGE, entry, rss
from tests.support.rooms import on_both_databases
from tests.support.shared import shared
from tests.support.sources import fetch, stored

CHANNEL = "UC" + "a1-_" * 5 + "zz"
STEAM = "https://api.steampowered.com/ISteamNews/GetNewsForApp/v2/?appid=570"


def feed(text="It costs $39.99."):
    return rss(entry("Ashen Tide 100% dated", "https://pixelwire.example/a", text))


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        (" site.example/feed\n", "https://site.example/feed"),
        ("HTTP://site.example/Feed", "http://site.example/Feed"),
        ("feed://site.example/rss", "https://site.example/rss"),
        ("r/Games", "https://www.reddit.com/r/Games"),
        ("https://old.reddit.com/r/Games/new/.rss", "https://www.reddit.com/r/Games"),
        ("@kabut", "https://x.com/kabut"),
        ("twitter.com/kabut?s=21", "https://x.com/kabut"),
        ("X: #gta & more", "https://x.com/search?q=%23gta+%26+more"),
        (
            f"https://m.youtube.com/channel/{CHANNEL}/videos",
            f"https://www.youtube.com/feeds/videos.xml?channel_id={CHANNEL}",
        ),
        ("https://store.steampowered.com/app/570/Dota_2/", STEAM),
        ("steam:570", STEAM),
    ],
)
def test_addresses_as_people_type_them(typed, saved):
    assert source_address(typed) == saved == source_address(saved)


@pytest.mark.parametrize(
    "typed", ["", "gaming news", "/notes/feed.xml", "file:///a", "x:", "http://["]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(WartaError):
        source_address(typed)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("http://www.Site.example:80/a/?utm_source=x#top", "https://site.example/a", True),
        ("https://site.example/?b=2&a=1&fbclid=z", "https://site.example?a=1&b=2", True),
        ("https://youtu.be/abc?si=1", "https://m.youtube.com/watch?v=abc&t=9", True),
        ("https://twitter.com/a/status/5?s=20", "https://x.com/i/status/5", True),
        ("https://site.example/?p=1", "https://site.example/?p=2", False),
        ("https://site.example/A", "https://site.example/a", False),
        ("https://site.example/#/a", "https://site.example/#/b", False),
        ("https://site.example:8001/", "https://site.example:8002/", False),
    ],
)
def test_canonical_urls(one, other, same):
    assert (canonical_url(one) == canonical_url(other)) is same


def test_a_source_is_tested_before_it_is_added_and_added_once(room, sites):
    with pytest.raises(WartaError, match="not a feed"):
        sources.add(room, sites.serve("/wall", BLOCK_PAGE), "editor")
    url = sites.serve("/feed", feed())
    assert sources.add(room, url, "editor").name == "PixelWire"
    with pytest.raises(WartaError, match="already"):
        sources.add(room, url, "editor")
    assert len(sources.listed(room)) == 1


def test_a_sites_page_leads_to_its_feed_unless_that_is_on_another_private_host(room, sites):
    def page(href):
        link = f'<link rel="alternate" type="application/rss+xml" href="{href}">'
        return f"<html><head>{link}</head><body><p>Welcome</p></body></html>"

    inside = sites.serve("/feed", feed()).replace("127.0.0.1", "localhost")
    with pytest.raises(WartaError, match="private"):
        sources.add(room, sites.serve("/sly", page(inside)), "editor")
    assert sources.add(room, sites.serve("/", page("/feed")), "editor").address.endswith("/feed")


def test_a_new_name_and_tier_reach_the_items(room, sites):
    source = sources.add(room, sites.serve("/feed", feed()), "editor")
    fetch(room)
    source_edits.change(room, source.id, "editor", name="Studio Kabut", tier=Tier.OFFICIAL)
    fetch(room, fresh=True)
    [item] = items.latest(room, 5)
    assert (item.raw.outlet, item.raw.tier) == ("Studio Kabut", Tier.OFFICIAL)


@on_both_databases
def test_the_captured_opml_imports_whole_and_once(room):
    data = shared("captures/gaming.opml").read_bytes()
    assert sources.import_opml(room, data, "editor") == sources.Imported(16, 0, 1, [])
    assert sources.import_opml(room, data, "editor") == sources.Imported(0, 16, 0, [])
    assert [source.kind for source in sources.listed(room) if not source.enabled] == ["reddit"]


def test_opml_survives_a_round_trip(room):
    data = """<opml><body><outline text="Folder">
    <outline text="Q&A &lt;daily&gt; é" XMLURL="https://site.example/?a=1&b=2"/>
    <outline text="Dota" xmlUrl="steam:570"/><outline xmlUrl="https://x.com/kabut"/>
    <outline text="Local" xmlUrl="file:///notes/feed.xml"/></outline></body></opml>"""
    assert sources.import_opml(room, data.encode(), "editor").unusable == ["Local"]
    [steam] = [source for source in sources.listed(room) if source.kind is SourceKind.STEAM]
    source_edits.change(room, steam.id, "editor", tier=Tier.COMMUNITY)
    assert [tuple(dict(s).values()) for s in read_opml(sources.export_opml(room)).sources] == [
        ("Q&A <daily> é", "https://site.example/?a=1&b=2", Tier.PRESS, True),
        ("Dota", STEAM, Tier.COMMUNITY, True),
        ("@kabut", "https://x.com/kabut", Tier.COMMUNITY, False),
    ]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "not an OPML"), (rss(), "not an OPML"), (b"<opml/>", "no usable")]
)
def test_a_bad_opml_names_its_fault(room, data, cause):
    with pytest.raises(WartaError, match=cause):
        sources.import_opml(room, data, "editor")


@on_both_databases
def test_an_edit_outlasts_fetches_and_can_be_undone(room, sites):
    source = sources.add(room, sites.serve("/feed", feed()), "editor")
    [item_id] = fetch(room).new_ids
    items.save_title(room, item_id, "Mine", 0, "editor")
    items.save_text(room, item_id, "My text.", 0, "editor")
    sites.serve("/feed", feed("It costs $29.99."))
    fetch(room)
    [item] = items.latest(room, 5, "MINE", source.id)
    assert (item.raw.content, item.raw.whole, item.edited) == ("My text.", True, True)
    items.restore(room, item_id, "editor")
    [item] = items.latest(room, 5, "100% tide")
    assert (item.raw.content, item.raw.whole, item.edited) == ("It costs $29.99.", False, False)
    assert items.latest(room, 5, "%") == []


def test_an_edit_reaches_its_story_at_once(room, sites):
    [item_id] = fetch(room, addresses=[sites.serve("/feed", feed())]).new_ids
    screening.screen_new(room, None, lambda attempt: None)
    items.save_title(room, item_id, "Ashen Tide launches in February", 0, "editor")
    items.save_text(room, item_id, "It costs $29.99.", 0, "editor")
    with room.db.read() as session:
        story = screening.material(session, stored(room)[0].story_id)
    assert story.title == "Ashen Tide launches in February"
    assert [(each.text, each.resolved) for each in story.articles] == [("It costs $29.99.", True)]


def test_a_stale_edit_is_refused_and_shows_the_other_text(room, sites):
    [item_id] = fetch(room, addresses=[sites.serve("/feed", feed())]).new_ids
    assert items.save_title(room, item_id, "First", 0, "one") == 1
    with pytest.raises(WartaError, match="now reads: First"):
        items.save_title(room, item_id, "Second", 0, "another")

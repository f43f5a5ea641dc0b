"""Feeds in other encodings and formats, broken ones, and those that pass on others' news."""

import json
from datetime import UTC, datetime

import pytest

from connectors.sources.opml import read_opml
from connectors.sources.reddit import read_listing
from core.contracts.items import Tier
from pipeline.desk import sources
from tests.standins import reddit
from tests.standins.sites import entry, rss
from tests.support.shared import shared
from tests.support.sources import fetch, read, stored

LINK = "https://pixelwire.example/story"


@pytest.mark.parametrize(
    ("declared", "header", "written", "title"),
    [
        ("ISO-8859-1", None, "cp1252", "Runs 20–30 hours, won’t cost €40"),
        ("Shift_JIS", None, "cp932", "新作①が発売"),
        ("GB2312", None, "gbk", "朱镕 发售"),
        ("UTF-8", "text/xml; charset=windows-1252", "cp1252", "Pokémon 1–3 Maret"),
        ("ISO-8859-1", None, "utf-8-sig", "Pokémon 1–3 Maret"),
    ],
)
@pytest.mark.parametrize("damage", ["", "&nbsp;"], ids=["well-formed", "loose"])
def test_bytes_are_read_as_a_browser_reads_them(
    room, sites, declared, header, written, title, damage
):
    feed = rss(entry(title, LINK), entry("Last", f"{LINK}/2")).decode()
    feed = feed.replace("UTF-8", declared).replace("Last", f"Last{damage}")
    assert not fetch(room, addresses=[sites.serve("/feed", feed.encode(written), header)]).failures
    assert [item.raw.title for item in stored(room)] == [title, "Last"]


def test_a_windows_dash_written_as_a_number_is_a_dash():
    assert read(rss("<item><title>1&#150;3 Maret</title></item>"))[0].title == "1–3 Maret"


def test_unclosed_tags_leave_each_entry_its_own_text_and_date():
    item = "<item><title>{0}</title><description>{1}</description><pubDate>{0} Des 2026 07:00 WIB"
    items = read(
        rss(*(item.format(n, f"<p>On {n}." * 20) + "</pubDate></item>" for n in range(1, 31)))
    )
    assert [(set(item.content.split("\n\n")), item.published) for item in items] == [
        ({f"On {n}."}, datetime(2026, 12, n, tzinfo=UTC)) for n in range(1, 31)
    ]


@pytest.mark.parametrize(
    "name", ["ign.rss", "polygon.atom", "youtube-nasa.atom", "reddit-homelab.atom", "steam-440.rss"]
)
def test_one_fault_changes_nothing_in_a_real_feed(name):
    feed = shared(f"captures/{name}.xml").read_bytes()
    assert read(feed.replace(b"<title>", b"<title>&nbsp;", 1)) == read(feed)


def test_a_plain_summary_does_not_bring_struck_words_back():
    item = """<item xmlns:content="http://purl.org/rss/1.0/modules/content/">
    <title>Out in &lt;s&gt;May&lt;/s&gt; June</title><description>Out in May June.</description>
    <content:encoded><![CDATA[<p>Out in <s>May</s> June.</p>]]></content:encoded></item>"""
    assert [(each.title, each.content) for each in read(rss(item))] == [
        ("Out in June", "Out in June.")
    ]


def test_steams_struck_text_is_left_out():
    text = "[p]Out in [strike][b]May[/b][/strike] June.[/p][S]Free\nfor all.[/S]"
    [item] = read(json.dumps({"appnews": {"newsitems": [{"title": "Date", "contents": text}]}}))
    assert item.content == "Out in June."


@pytest.mark.parametrize("damage", ["", "&nbsp;"], ids=["well-formed", "loose"])
def test_xml_base_counts_at_every_level(damage):
    [item] = read(
        f"""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://site.example/news/">
        <entry xml:base="2026/"><title>A{damage}</title><link xml:base="12/" href="a"/>
        <content type="html" xml:base="https://cdn.example/art/">&lt;img src="a.jpg"&gt;</content>
        </entry></feed>"""
    )
    assert item.url == "https://site.example/news/2026/12/a"
    assert item.image_urls == ["https://cdn.example/art/a.jpg"]


@pytest.mark.parametrize(
    ("title", "outlet"),
    [
        ("News - Kabar Konsol", "Kabar Konsol"),
        ("Berita Terbaru | Kabar Konsol", "Kabar Konsol"),
        ("Nintendo Switch – Kabar Konsol", "Kabar Konsol"),
        ("Mobile Legends Archives - Kabar Konsol", "Kabar Konsol"),
        ("Kabar Konsol » Esports", "Kabar Konsol"),
        ("Kabar Konsol: Latest news", "Kabar Konsol"),
        ("Kabar Konsol - Semua tentang game", "Kabar Konsol"),
        ("Ashen Tide - Pixel Wire", "Pixel Wire"),
        ("Latest News", "pixelwire.example"),
        ("PlayStation", "PlayStation"),
    ],
)
def test_a_sections_feed_credits_its_outlet(title, outlet):
    assert read(rss(entry("A", LINK), title=title))[0].outlet == outlet
    opml = f'<opml><outline text="{title}" xmlUrl="https://pixelwire.example/feed"/></opml>'
    assert read_opml(opml.encode()).sources[0].name == outlet


@pytest.mark.parametrize("damage", ["", "&nbsp;"], ids=["well-formed", "loose"])
def test_an_aggregator_credits_each_outlet_and_makes_none_official(room, sites, damage):
    def listed(outlet, number):
        text = f'<a href="/hop">Tide - dated</a>&nbsp;&nbsp;<font>{outlet}</font>'
        item = entry(f"Tide - dated - {outlet}", f"{sites.url}/hop/{number}", text)
        return item.replace("</item>", f'<source url="{LINK}">{outlet}</source>{damage}</item>')

    feed = rss(listed("Kabar Konsol", 1), listed("PixelWire", 2), title='"tide" - Google Berita')
    sources.add(room, sites.serve("/feed", feed), "editor", Tier.OFFICIAL)
    fetch(room)
    assert [(i.raw.title, i.raw.content, i.raw.outlet, i.raw.tier) for i in stored(room)] == [
        ("Tide - dated", "", outlet, Tier.PRESS) for outlet in ("Kabar Konsol", "PixelWire")
    ]


def test_a_list_of_links_credits_their_sites_but_a_network_keeps_its_name():
    def outlets(*hosts):
        entries = (entry("A", f"https://{host}/a") for host in hosts)
        return [item.outlet for item in read(rss("<link>https://wire.co.id/</link>", *entries))]

    assert outlets("a.example", "b.example", "c.example") == ["a.example", "b.example", "c.example"]
    assert outlets("a.wire.co.id", "b.wire.co.id", "c.wire.co.id") == ["PixelWire"] * 3


@pytest.mark.parametrize("version", ["1", "1.1"])
def test_json_feed(version):
    full = {
        "id": 7,
        "url": "/a",
        "title": "Dated",
        "content_html": "<p>Out in <s>May</s> June.</p>",
        "content_text": "Out in May June.",
        "image": "/art.jpg",
        "date_published": "2026-12-25T10:00:00+07:00",
    }
    note = {
        "id": LINK,
        "title": None,
        "content_text": "Servers <b> back & up.",
        "attachments": None,
    }
    feed = {"version": f"https://jsonfeed.org/version/{version}", "title": "Kabar Konsol"}
    first, second = read(json.dumps(feed | {"items": [full, None, note]}).encode("utf-8-sig"))
    assert (first.outlet, first.content, first.guid) == ("Kabar Konsol", "Out in June.", "7")
    assert first.published == datetime(2026, 12, 25, 3, tzinfo=UTC)
    assert first.image_urls == ["https://pixelwire.example/art.jpg"]
    assert (second.title, second.url) == ("Servers <b> back & up.", LINK)


@pytest.mark.parametrize(
    "first",
    [
        'type="application/rss+xml" title="Site » Umpan Komentar" href="/other"',
        'type="application/atom+xml" href="/comments/feed/"',
        'type="application/json" href="/wp-json/wp/v2/pages/1"',
    ],
)
def test_a_sites_page_leads_to_its_news_and_not_its_comments(room, sites, first):
    sites.serve("/main", json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": []}))
    main = 'type="application/feed+json" href="/main"'
    page = f'<html><link rel="alternate" {first}><link rel="alternate" {main}><h1>Site</h1></html>'
    assert sources.add(room, sites.serve("/", page), "editor").address.endswith("/main")


def test_a_feed_that_is_pasted_as_an_article_says_so(room, sites):
    harvest = fetch(room, link=sites.serve("/feed", rss(entry("A", LINK))))
    assert harvest.new_ids and "This is a feed" in str(harvest.failures[0].message)


@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "&nbsp;", "&#160;"])
def test_a_no_break_space_in_an_opml_entry_is_a_space(space):
    entry = f'text="Pixel{space}Wire" xmlUrl="{space}https://pixelwire.example/feed{space}"'
    [source] = read_opml(f"<opml><outline {entry}/></opml>".encode()).sources
    assert (source.name, source.address) == ("Pixel Wire", "https://pixelwire.example/feed")


def test_a_no_break_space_between_opml_attributes_loses_no_entry():
    entry = 'text="Pixel Wire"\N{NO-BREAK SPACE}xmlUrl="https://pixelwire.example/feed"'
    [source] = read_opml(f"<opml><outline {entry}/></opml>".encode()).sources
    assert source.address == "https://pixelwire.example/feed"


def test_what_a_reddit_post_strikes_out_is_left_out():
    post = reddit.post(1, selftext="It is out on ~~3 May~~ 9 June, and runs ~20 to ~30 hours.")
    listing = {"kind": "Listing", "data": {"children": [{"kind": "t3", "data": post}]}}
    [item] = read_listing(listing, datetime.now(UTC)).items
    assert item.content == "It is out on 9 June, and runs ~20 to ~30 hours."

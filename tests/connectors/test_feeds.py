import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.sources.dates import read_date
from connectors.sources.documents import read_document
from core.contracts.items import SourceKind, Target, Tier
from tests.standins.sites import entry, rss
from tests.support.sources import NOW, read

LINK = "https://pixelwire.example/story"
INSTANT = datetime(2026, 12, 25, 3, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        "Thu, 24 Dec 2026 19:00:00 PST",
        "Thu, 24 Dec 2026 19:00:00 -0800",
        "Thu, 24 Dec 2026 19:00:00 -0800 (PST)",
        "Fri, 25 Dec 2026 03:00:00 GMT",
        "Fri, 25 Dec 26 03:00 UT",
        "Jum, 25 Des 2026 10:00:00 WIB",
        "Jumat, 25 Desember 2026 pukul 11.00 WITA",
        "Fri, 25 Dec 2026 12:00:00 WIT",
        "Fri, 25 Dec 2026 10:00:00 GMT+7",
        "Fri, 25 Dec 2026 10:00:00 UTC+07:00",
        "Fri, 25 Dec 2026 08:30:00 +0530",
        "Fri Dec 25 03:00:00 +0000 2026",
        "December 24th, 2026 at 10:00 p.m. EST",
        "Dec 24, 2026 7:00 PM PT",
        "2026-12-25T03:00:00.000Z",
        "2026-12-25T10:00:00+07:00",
        "2026-12-25T10:00:00 WIB",
        "2026-12-25 10:00:00 +0700",
        "25/12/2026 10:00 WIB",
        "Fri, 12/25/2026 - 03:00",
        "Jum, 25 Des 2026 10:00:00 +0700",
        "Fri, 25 Dec 2026 03:00:00 -0000",
        "1798167600",
        "fre, 25 dec 2026 04:00:00 cet",
        "Jumat 25.12.2026 | 10.00.00 WIB",
    ],
)
def test_one_instant_however_it_is_written(written):
    [item] = read(rss(entry("News", LINK, published=written)))
    assert item.published == INSTANT


@pytest.mark.parametrize(
    "written",
    [
        "",
        "yesterday",
        "05/12/2026",
        "5.12.26 10:00",
        "31 Feb 2026",
        "25 Dec 2026 10:00 XYZ",
        "1970-01-01",
        "May 2026",
        "25 Dec 10:00",
    ],
)
def test_an_unclear_date_is_none_and_the_item_stays(written):
    [item] = read(rss(entry("News", LINK, published=written)))
    assert item.published is None


def test_a_time_with_no_zone_is_wib_in_an_indonesian_feed_and_utc_elsewhere():
    item = entry("News", LINK, published="2026-12-25 10:00:00")
    assert read(rss("<language>id-ID</language>", item))[0].published == INSTANT
    assert read(rss(item))[0].published == INSTANT.replace(hour=10)


@given(st.text("0123456789 :+-/.,TZDecWIB", max_size=40))
def test_no_date_raises(written):
    moment = read_date(written)
    assert moment is None or moment.tzinfo is UTC


def test_rdf():
    [item] = read(
        f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <channel><title>Old Site - all the news</title></channel>
        <item><title>Patch</title><link>{LINK}</link><description>Out now.</description>
        <dc:date>2026-12-25T12:00:00+09:00</dc:date></item></rdf:RDF>"""
    )
    assert (item.outlet, item.title, item.content) == ("Old Site", "Patch", "Out now.")
    assert (item.url, item.published) == (LINK, INSTANT)


def test_atom_with_xhtml_relative_links_and_a_later_update():
    [item] = read(
        """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://site.example/news/"><entry>
        <title type="html">Tom &amp;amp; &lt;em&gt;Jerry&lt;/em&gt;</title>
        <link rel="replies" href="comments"/><link href="one"/>
        <updated>2026-12-26T00:00:00Z</updated><published>2026-12-25T03:00:00Z</published>
        <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One <b>bold</b>
        line.</p><p>Two.</p><img src="/art.jpg"/></div></content></entry></feed>"""
    )
    assert (item.title, item.content) == ("Tom & Jerry", "One bold line.\n\nTwo.")
    assert (item.url, item.published) == ("https://site.example/news/one", INSTANT)
    assert item.image_urls == ["https://site.example/art.jpg"]


def test_markup_becomes_text_and_gives_up_its_pictures_and_links():
    body = """<p>Up to 3 &lt; 5.<script>alert(1)</script> <a href="https://studio.example/p">Post</a>
    <a href="/tag/rpg">tag</a> <a href="javascript:alert(1)">x</a></p><img src="//cdn.example/a">
    <img width="1" src="https://t.example/p.gif"><p>The post News appeared first on Site.</p>"""
    [item] = read(rss(entry("Zero <Remake> is out", LINK, body)))
    assert (item.title, item.content) == ("Zero <Remake> is out", "Up to 3 < 5. Post tag x")
    assert item.image_urls == ["https://cdn.example/a"]
    assert item.links == ["https://studio.example/p"]


@pytest.mark.parametrize("damage", [b"\x0b", b"\x00", b"&#11;", b"&#x1F;", b"&#xD83D;"])
def test_a_control_character_costs_no_item_and_no_other_character(damage):
    entries = [entry(f"R&D {n}", f"{LINK}?a=1&id={n}", "Pokémon’s") for n in range(10)]
    items = read(rss(*entries).replace(b"D 4", b"D " + damage + b"4"))
    assert [(item.title, item.url, item.content) for item in items] == [
        (f"R&D {n}", f"{LINK}?a=1&id={n}", "Pokémon’s") for n in range(10)
    ]


def test_bare_ampersands_html_entities_and_a_warning_before_the_feed():
    item = f"<item><title>Q&A&nbsp;on Pok&eacute;mon</title><link>{LINK}?a=1&copy=2</link>"
    item += "<description><![CDATA[Salt & pepper]]></description></item>"
    [item] = read(b"\n<b>Warning</b>: deprecated\n" + rss(item))
    assert (item.title, item.content) == ("Q&A on Pokémon", "Salt & pepper")
    assert item.url == f"{LINK}?a=1&copy=2"


def test_a_stray_angle_bracket_costs_no_text():
    first = f"<item><title>Load times < 2 seconds</title><link>{LINK}</link></item>"
    items = read(rss(first, entry("Next", f"{LINK}/2")))
    assert [item.title for item in items] == ["Load times < 2 seconds", "Next"]


def test_html_that_nobody_escaped_stays_inside_its_item():
    body = '<description>One<br>Two <img src="/a.png?w=1&h=2"></description>'
    first, second = read(rss(f"<item>{body}<link>{LINK}</link></item>", entry("Next", f"{LINK}/2")))
    assert (first.content, first.url, second.title) == ("One\n\nTwo", LINK, "Next")
    assert first.image_urls == ["https://pixelwire.example/a.png?w=1&h=2"]


def test_a_feed_that_is_cut_short_is_an_error_and_keeps_no_half_item():
    whole = rss(entry("One", LINK), entry("Two", f"{LINK}/2", "It is closing, which it denies."))
    reading = read_document(whole[: whole.index(b", which")], LINK, Target(address=LINK), NOW)
    assert [item.title for item in reading.items] == ["One"]
    assert "cut short" in str(reading.error)


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "windows-1252"])
def test_the_declared_encoding_is_used(encoding):
    feed = rss(entry("Pokémon’s", LINK)).decode().replace("UTF-8", encoding)
    assert read(feed.encode(encoding))[0].title == "Pokémon’s"


def test_entities_read_no_file(tmp_path):
    (tmp_path / "note").write_text("secret")
    doctype = f'<!DOCTYPE rss [<!ENTITY note SYSTEM "{(tmp_path / "note").as_uri()}">]>'
    [item] = read(f"{doctype}<rss><channel><item><title>A &note;</title></item></channel></rss>")
    assert "secret" not in item.title


def test_entries_with_no_title_or_no_link_are_kept_apart():
    items = read(rss(entry("", LINK, "Servers are back."), entry("One", ""), entry("Two", "")))
    assert [item.title for item in items] == ["Servers are back.", "One", "Two"]
    assert len({item.url for item in items}) == 3


def test_an_empty_feed_is_no_news():
    assert read(rss()) == []


def steam(*posts):
    common = {"title": "Winter Update", "feed_type": 1, "date": 1798167600}
    posts = [common | {"url": f"https://steam.example/{n}"} | post for n, post in enumerate(posts)]
    return read(json.dumps({"appnews": {"appid": 440, "newsitems": posts}}))


FULL = """[img]{STEAM_CLAN_IMAGE}/1/a.png[/img][h2]Winter is here[/h2][p]\\[ MAPS ][/p][list]
[*]Damage < 5 is [b]ignored[/b].[/*][*]See [url=https://game.example/notes]the notes[/url].[/list]
[previewyoutube=abc;full][/previewyoutube][img src="{STEAM_CLAN_IMAGE}/1/b.png"][/img]"""


@pytest.mark.parametrize(
    "stub",
    ["[img]{STEAM_CLAN_IMAGE}/1/a.png[/img]", FULL[:62], "[url=https://a.example]More[/url]"],
)
def test_steams_doubled_announcement_is_one_item_in_full_with_no_bbcode(stub):
    [item] = steam({"contents": stub}, {"contents": FULL})
    assert item.content == "Winter is here\n\n[ MAPS ]\n\nDamage < 5 is ignored.\n\nSee the notes."
    assert item.image_urls[0] == "https://clan.akamai.steamstatic.com/images/1/a.png"
    assert (item.source, item.tier) == (SourceKind.STEAM, Tier.OFFICIAL)
    assert item.links == ["https://game.example/notes"]


def test_two_steam_patches_with_one_title_are_two_items():
    later = {"contents": "Fixed a crash on Linux.", "date": 1798167600 + 4 * 3600}
    assert len(steam({"contents": FULL}, later)) == 2


def test_press_on_steam_keeps_its_own_outlet_and_tier():
    [item] = steam({"feed_type": 0, "feedlabel": "PixelWire", "contents": "<p>Our view.</p>"})
    assert (item.outlet, item.tier, item.whole) == ("PixelWire", Tier.PRESS, False)

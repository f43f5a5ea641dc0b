"""What news sites put in and around an article, and the true text that looks like it."""

import json
from datetime import UTC, datetime

import pytest

from connectors.sources.articles import read_article
from connectors.sources.documents import read_document
from core.contracts.items import Target
from core.messages import WartaError
from core.text.urls import host_of
from tests.standins.sites import Sites, entry, rss

FIRST = "Gullwing Works mengumumkan bahwa Copper Harbor akan dirilis pada 9 April untuk PC dan PS5."
LAST = "Versi demo akan hadir bulan depan, dan progres pemain bisa dibawa ke versi penuhnya nanti."
OTHER = '<a href="/other">Marsh Knight Ditunda ke 2028 karena Studionya Kehabisan Dana</a>'
GAMES = '<ul><li><a href="/a">Marsh Knight</a></li><li><a href="/b">Dune Cat 2</a></li></ul>'


@pytest.fixture(scope="module")
def opened():
    with Sites() as sites:

        def read(body):
            head = '<meta property="article:published_time" content="2026-08-20T10:00:00Z">'
            page = f"<html><head>{head}</head><body><article><h1>Kabar</h1>{body}</article></html>"
            return read_article(sites.serve("/story", page, "text/html"), {host_of(sites.url)})

        yield read


def fetched(body, title="PixelWire"):
    url = "http://127.0.0.1/feed"
    feed = rss(entry("Kabar", "http://127.0.0.1/story", body), title=title)
    return read_document(feed, url, Target(address=url), datetime.now(UTC)).items[0]


def around(middle):
    return f"<p>{FIRST}</p>{middle}<p>{LAST}</p>"


@pytest.mark.parametrize(
    "insert",
    [
        "<p>ADVERTISEMENT</p><p>SCROLL TO CONTINUE WITH CONTENT</p>",
        '<p><b>Simak Video "Marsh Knight Ditunda"</b><br>[Gambas:Video 20detik]</p>',
        "<p>Tonton juga video “Marsh Knight Ditunda” di sini:</p>",
        "<p>Lihat Video: Marsh Knight Ditunda</p>",
        f"<h3>Berita Terpopuler</h3><ol><li>{OTHER}</li></ol>",
        f"<p>Baca berita lainnya: {OTHER}</p>",
        f'<blockquote class="wp-embedded-content"><p>{OTHER}</p></blockquote>',
    ],
)
def test_advertisements_and_other_stories_are_left_out(opened, insert):
    for read in (opened, fetched):
        assert read(around(insert)).content == f"{FIRST}\n\n{LAST}"


@pytest.mark.parametrize(
    "sentence",
    [
        "Iklan akan muncul di versi gratisnya.",
        'Tonton video "Harbor Tour" sampai habis untuk mendapat kode senjata gratis.',
        "Konten ini eksklusif untuk pelanggan PS Plus. Masuk ke akun Anda untuk melanjutkan.",
        'Players are told: "Servers closed. Subscribe to continue reading."',
    ],
)
def test_news_that_resembles_a_notice_is_kept(opened, sentence):
    for read in (opened, fetched):
        assert sentence in read(around(f"<p>{sentence}</p>")).content


@pytest.mark.parametrize(
    "body",
    [
        around(f"<h2>Games leaving</h2>{GAMES}"),
        around("") + f"<p>These games leave on April 30:</p>{GAMES}",
    ],
)
def test_a_list_of_games_is_kept_though_each_is_a_link(opened, body):
    text = opened(body).content
    assert "Marsh Knight" in text
    assert "Dune Cat 2" in text


@pytest.mark.parametrize(
    "body",
    [
        around(f"<h2>Artikel terkait</h2>{GAMES}"),
        around("") + f"<h3>Popular games</h3>{GAMES}",
    ],
)
def test_a_list_of_other_pages_is_left_out(opened, body):
    story = "".join(f"<p>Bagian {number} dari kabar ini: {FIRST}</p>" for number in range(6))
    assert "Marsh Knight" not in opened(story + body).content


@pytest.mark.parametrize(
    "notice",
    [
        "Artikel ini hanya tersedia untuk pelanggan. Mulai dari Rp 50.000 per bulan.",
        "Sudah berlangganan? Masuk ke akun Anda untuk melanjutkan membaca.",
        "This post is for paid subscribers, who also get our weekly letter.",
        "Subscribe now to continue reading. Plans start at $5 a month.",
    ],
)
def test_the_opening_of_a_paid_article_does_not_pass_for_all_of_it(opened, notice):
    with pytest.raises(WartaError, match="Paste its text"):
        opened(f"{around('')}<p>{notice}</p>")


@pytest.mark.parametrize(
    "image",
    [
        '<img src="/lazy_placeholder.gif" nitro-lazy-src="/art.jpg">',
        '<img src="/1x1.trans.gif"><noscript><img src="/art.jpg"></noscript>',
    ],
)
def test_the_picture_behind_a_placeholder_is_found(opened, image):
    for read in (opened, fetched):
        assert [url.rpartition("/")[2] for url in read(around(image)).image_urls] == ["art.jpg"]


@pytest.mark.parametrize(
    ("summary", "text"),
    [
        ("It needs <5 GB and <b>runs on", "It needs <5 GB and runs on"),
        ("It is out in June. <del>It is free", "It is out in June."),
        ("Press <B> to jump.", "Press <B> to jump."),
    ],
)
def test_a_summary_cut_inside_a_tag_shows_no_markup(summary, text):
    assert fetched(summary).content == text


@pytest.mark.parametrize(
    "title",
    [
        "Latest from Joypad Ledger",
        "Latest from Joypad Ledger in News",
        "PlayStation 5 – Joypad Ledger",
        "Xbox Series X News | Joypad Ledger",
    ],
)
def test_a_section_feed_credits_its_outlet(title):
    assert fetched(FIRST, title).outlet == "Joypad Ledger"


def test_a_feed_is_not_taken_for_comments_because_of_the_sites_name():
    link = '<link rel="alternate" type="application/rss+xml" title="No Comment » {}" href="{}">'
    page = f"<html><head>{link.format('Comments Feed', '/a')}{link.format('Feed', '/b')}</html>"
    url = "http://127.0.0.1/"
    found = read_document(page.encode(), url, Target(address=url, expect="feed"), datetime.now(UTC))
    assert found.announced_feed == f"{url}b"


def test_keys_in_steams_patch_notes_are_not_taken_for_tags():
    notes = "[p]Press [S] or [B] to [b]build[/b] [S]ships[/S] [I]docks[/I].[/p]"
    reply = json.dumps({"appnews": {"newsitems": [{"title": "Patch", "contents": notes}]}})
    [item] = read_document(reply.encode(), "", Target(address="a.json"), datetime.now(UTC)).items
    assert item.content == "Press [S] or [B] to build docks."

"""Pages as sites write them, read as a person sees them."""

import pytest

from agents.shared.article_text import read_best
from connectors.sources import articles
from connectors.sources.articles import PartlyRead, pasted_item, read_article
from core.contracts.items import PastedText, Tier
from core.contracts.research import Article
from core.messages import WartaError
from tests.standins.server import Reply
from tests.standins.sites import entry, rss
from tests.support.shared import shared
from tests.support.sources import NOW, fetch, read, stored

TITLE = "Ashen Tide launches in February"
ONE = "Studio Kabut announced that Ashen Tide launches on February 11 for PC and PS5."
TWO = "The game costs $39.99 and has 24 islands to explore alone or with three friends."
DENIAL = "Studio Kabut denies that it will be free."
OTHER = "Frostline is delayed to 2028 and its price goes up"
LINK = f'<a href="/frostline">{OTHER}</a>'
LOCAL = ["127.0.0.1"]


def page(body, title=TITLE, head=""):
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title>{head}</head><body>"
        f'<nav><a href="/">Home</a></nav><article><h1>{title}</h1>{body}</article></body></html>'
    )


def texts(body):
    """As a page, in a feed, and in a feed that is not well-formed."""
    feed = rss(entry(TITLE, "https://pixelwire.example/a", body))
    loose = feed.replace(b"<title>", b"<title>&nbsp;", 1)
    items = read(page(body), "https://pixelwire.example/a"), read(feed), read(loose)
    return [" ".join(item.content.split()) for [item] in items]


@pytest.mark.parametrize(
    "clutter",
    [
        "<p><s>It is also coming to Switch 2.</s></p>",
        "<p><del>It is also <b>coming</b> to Switch 2.</del></p>",
        "<strike><p>It is also coming to Switch 2.</p><p>And to phones.</p></strike>",
        '<p style="color: red; TEXT-DECORATION: line-through">It is coming to Switch 2.</p>',
        '<p><span style="text-decoration-line:underline line-through">And Switch 2.</span></p>',
        '<p class="text-sm line-through">It is also coming to Switch 2.</p>',
        f"<p><strong>Baca juga:</strong><br>{LINK}</p>",
        f"<p><b>BACA JUGA: {LINK}</b></p>",
        f"<p>Baca Juga : {OTHER}</p>",
        f'<p><a href="/x">Simak juga: {OTHER}</a></p>',
        f"<table><tr><td><strong>Lihat juga:</strong>{LINK}</td></tr></table>",
        f"<p>[Baca juga {LINK}]</p>",
        f"<h3>Artikel Terkait</h3><ul><li>{LINK}</li><li>{LINK}</li></ul>",
        f"<p>Related: {LINK}</p>",
        f"<p><em>READ MORE – {LINK}</em></p>",
        f"<p>MORE: {LINK}</p>",
        f"<blockquote><p>See also</p><p>{LINK}</p></blockquote>",
        f"<div><h4>You may also like</h4><h5>{LINK}</h5><p>Fans are not pleased.</p></div>",
        f'<div class="inline-related"><span>News</span>{LINK}</div>',
    ],
)
def test_struck_text_and_other_stories_are_left_out(clutter):
    assert texts(f"<p>{ONE}</p>{clutter}<p>{TWO}</p>") == [f"{ONE} {TWO}"] * 3


@pytest.mark.parametrize(
    "clutter",
    [
        " <del>It is free.</del> ",
        f" (Baca juga: {LINK}) ",
        f" Read more: {LINK}. ",
        f"<br><br><b>Baca juga:</b> {LINK}<br><br>",
    ],
)
def test_clutter_inside_a_paragraph_takes_none_of_it_along(clutter):
    assert texts(f"<p>{ONE}{clutter}{TWO}</p>") == [f"{ONE} {TWO}"] * 3


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<p>Recommended: an RTX 3060 and 16 GB.</p>", "RTX 3060"),
        ('<p>Related lawsuits were filed by <a href="/a">two studios</a>.</p>', "two studios"),
        ('<p>More than 40 staff left, <a href="/a">as we reported</a>.</p>', "More than 40"),
        ('<div class="read-more"><p>A demo is <a href="/a">out</a> on Friday.</p></div>', "Friday"),
        ('<p class="tag-counter-strike">A demo is out on Friday.</p>', "Friday"),
        ('<ul><li><a href="/a">The Legend of Kabut: Tears of the Tide</a></li></ul>', "Tears"),
    ],
)
def test_what_only_looks_like_clutter_stays(markup, words):
    assert all(words in text for text in texts(f"<p>{ONE}</p><p>{TWO}</p>{markup}<p>{DENIAL}</p>"))


def test_a_style_sheet_can_strike_and_a_heading_can_be_struck():
    head = "<style>.x, p.was {text-decoration: line-through}</style>"
    head += '<meta property="og:title" content="Out in May June">'
    body = f'<p>{ONE}</p><p class="was">It is free.</p><p>{TWO}</p>'
    [item] = read(page(body, "Out in <s>May</s> June", head), "https://pixelwire.example/a")
    assert (item.title, item.content) == ("Out in June", f"{ONE}\n\n{TWO}")


def test_pasted_text_loses_its_pointers_to_other_stories():
    text = f"{ONE}\nBaca juga: {OTHER}\nRelated\n{OTHER}\n{TWO}"
    assert pasted_item(PastedText(text=text, outlet="A"), NOW).content == f"{ONE}\n\n{TWO}"


@pytest.mark.parametrize("wrapper", ["article", "div", "main"])
def test_blocks_with_no_space_between_them_stay_apart(wrapper):
    markup = page(f"<p>{ONE}</p><p>{TWO}</p>", head='<meta property="og:title" content="Dated">')
    [item] = read(markup.replace("article>", f"{wrapper}>"), "https://pixelwire.example/a")
    assert item.content == f"{ONE}\n\n{TWO}"


@pytest.mark.parametrize(
    "picture",
    [
        '<img src="/grey.png" data-src="/art.jpg">',
        '<img src="data:image/gif;base64,R0lG/AA" data-lazy-src="/art.jpg">',
        '<img src="/grey.png" data-original="/art.jpg" data-lazy="true">',
        '<img src="/grey.png" data-srcset="/small.jpg 320w, /art.jpg 1280w">',
        '<img src="/grey.png" srcset="/art.jpg 2x,/small.jpg 1x">',
        '<picture><source data-srcset="/art.jpg"><img src="/grey.png"></picture>',
        '<img src="/img/placeholder.png"><noscript><img src="/art.jpg"></noscript>',
        f'<p>Related: <a href="/x"><img src="/other.jpg">{OTHER}</a></p><img src="/art.jpg">',
    ],
)
def test_the_picture_is_the_one_that_a_reader_ends_up_seeing(picture):
    body, url = f"{picture}<p>{ONE}</p><p>{TWO}</p>", "https://pixelwire.example/a"
    for [item] in (read(page(body), url), read(rss(entry(TITLE, url, body)))):
        assert item.image_urls == ["https://pixelwire.example/art.jpg"]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "PixelWire",
            "We use cookies and data to deliver our services and to measure audiences.|"
            "If you choose to Accept all, we will also show personalised ads.",
        ),
        (
            "Sebelum melanjutkan",
            "Situs ini menyimpan kuki di perangkat Anda untuk mengukur iklan.|"
            "Pilih Terima semua untuk menyetujui, atau Tolak semua jika tidak.",
        ),
        (
            "Kami menghargai privasi Anda",
            "Kami dan 98 mitra kami menggunakan cookie untuk menampilkan iklan.|"
            "Anda dapat mengubah pilihan Anda kapan saja di Pusat Privasi.",
        ),
        (
            TITLE,
            "We and our partners store information on a device and process personal data.|"
            "You may give your consent, or manage your preferences at any time.",
        ),
    ],
)
def test_a_consent_wall_asks_for_the_text(title, text):
    body = "".join(f"<p>{line}</p>" for line in text.split("|"))
    with pytest.raises(WartaError, match="Paste its text"):
        read(page(body, title), "https://pixelwire.example/a")


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "Publisher fined over its cookie banner",
            "France fined Kabut €2 million because Reject all still stored advertising cookies.|"
            "“We use cookies only with your consent,” the publisher said.",
        ),
        (
            "Cookie Run tambah tiga Cookie baru",
            "Kami sudah mencoba tiga Cookie baru yang hadir di Cookie Run pekan ini.|"
            "Pemain bisa menonton iklan, lalu menekan Terima semua di kotak surat.",
        ),
    ],
)
def test_news_about_cookies_is_news(title, text):
    body = "".join(f"<p>{line}</p>" for line in text.split("|"))
    [item] = read(page(body, title), "https://pixelwire.example/a")
    assert item.content == text.replace("|", "\n\n")


def test_a_banner_beside_an_article_is_left_out():
    banner = "<p>We use cookies to improve your experience. By continuing you accept them.</p>"
    assert texts(f"{banner}<p>{ONE}</p><p>{TWO}</p>")[0] == f"{ONE} {TWO}"


def serve_pages(sites, pages):
    """Keyed by path and query."""

    def reply(request):
        query = "&".join(f"{name}={value}" for name, value in request.query.items())
        found = pages.get(f"{request.path}?{query}".rstrip("?"))
        return Reply(found.encode()) if found else Reply(status=500)

    for address in pages:
        sites.route(address.partition("?")[0], reply)
    return sites.url + next(iter(pages))


def first_page(pager):
    return page(f"<p>{ONE}</p><p>{TWO}</p>{pager}")


@pytest.mark.parametrize(
    ("first", "second", "pager"),
    [
        ("/read/7/tide", "/read/7/tide?page=2", '<div>Halaman: 1 <a href="{}">2</a></div>'),
        ("/tide/", "/tide/2/", '<p>Pages: 1 <a href="{}">2</a></p>'),
        ("/tide", "/tide/page/2", '<p><a href="{}">Next page: the studio replies</a></p>'),
        ("/a.php?id=7", "/a.php?id=7&hal=2", '<a href="{}">Selanjutnya »</a>'),
        ("/tide.html", "/tide-2.html", '<link rel="next" href="{}">'),
        ("/d-71/tide", "/d-72/other-words", '<p><a href="{}">Halaman berikutnya</a></p>'),
    ],
)
def test_every_page_is_read(sites, first, second, pager):
    last = page(f'<p>{DENIAL}</p><a href="{first}">1</a>', f"{TITLE} - Halaman 2")
    url = serve_pages(sites, {first: first_page(pager.format(second)), second: last})
    item = read_article(url, LOCAL)
    assert (item.title, item.content) == (TITLE, f"{ONE}\n\n{TWO}\n\n{DENIAL}")


def test_a_link_to_a_later_page_gives_the_whole_article(sites):
    pages = {
        "/a?page=2": page(f'<p>{TWO}</p><a href="?page=1">1</a> <a href="?page=3">3</a>'),
        "/a?page=1": page(f'<p>{ONE}</p><a href="?page=2">2</a> <a href="?page=3">3</a>'),
        "/a?page=3": page(f'<p>{DENIAL}</p><a href="?page=2">2</a>'),
    }
    assert read_article(serve_pages(sites, pages), LOCAL).content.split("\n\n") == [
        ONE,
        TWO,
        DENIAL,
    ]


@pytest.mark.parametrize("whole", ["/a?page=all", "/a?single=1", "/a/all", "/a-all"])
def test_a_show_all_link_takes_one_request(sites, whole):
    pager = f'<a href="?page=2">2</a> <a href="{whole}">Tampilkan Semua</a>'
    url = serve_pages(sites, {"/a": first_page(pager), whole: first_page(f"<p>{DENIAL}</p>")})
    assert read_article(url, LOCAL).content == f"{ONE}\n\n{TWO}\n\n{DENIAL}"
    assert len(sites.requests) == 2


@pytest.mark.parametrize(
    ("first", "other"), [("/tide", "/frostline"), ("/tide", "/tide-2"), ("/news/1", "/news/2")]
)
def test_the_next_story_is_no_next_page(sites, first, other):
    pages = {
        first: first_page(f'<link rel="next" href="{other}"><nav><a href="{other}">Next</a></nav>'),
        other: page(f"<p>{OTHER}, its maker said.</p>" * 3, OTHER),
    }
    assert read_article(serve_pages(sites, pages), LOCAL).content == f"{ONE}\n\n{TWO}"


def test_the_editor_and_the_model_are_told_of_a_page_that_cannot_be_read(room, sites):
    url = serve_pages(sites, {"/a": first_page('<a href="?page=2">2</a>')})
    [failure] = fetch(room, link=url).failures
    [item] = stored(room)
    assert "Page 2" in str(failure.message) and ONE in item.raw.content and not item.raw.whole
    teaser = Article(title=TITLE, url=url, outlet="PixelWire", tier=Tier.PRESS, text="")
    [article], [note] = read_best([teaser], lambda url: read_article(url, LOCAL))
    assert article.cut and TWO in article.text and "Page 2" in str(note)


def test_later_pages_keep_to_the_limits_and_the_host_rules(sites, monkeypatch):
    url = sites.serve("/a", first_page('<a href="/a/2">2</a>'))
    sites.redirect("/a/2", sites.serve("/inside", page("")).replace("127.0.0.1", "localhost"))
    with pytest.raises(PartlyRead, match="private"):
        read_article(url, LOCAL)
    assert sites.hits("/inside") == []
    sites.serve("/a/2", page(f"<p>{DENIAL}</p>" * 8))
    monkeypatch.setattr(articles, "MAX_BYTES", 800)
    with pytest.raises(PartlyRead, match="more than the limit"):
        read_article(url, LOCAL)


@pytest.mark.parametrize(
    "hop",
    ['<meta http-equiv="refresh" content="0; URL=/a">', '<script>location.replace("/a")</script>'],
)
def test_a_page_that_only_sends_readers_on_leads_to_the_article(sites, hop):
    sites.serve("/a", first_page(""))
    assert read_article(sites.serve("/hop", f"<html>{hop}</html>"), LOCAL).title == TITLE


def test_a_page_is_decoded_by_its_header(sites):
    body = first_page("<p>Игра выйдет в феврале.</p>").encode("koi8-r")
    url = sites.serve("/a", body, "text/html; charset=koi8-r")
    assert "в феврале" in read_article(url, LOCAL).content


@pytest.mark.parametrize(
    ("name", "words"), [("ign", 1500), ("pcgamer", 500), ("polygon", 500)], ids=str
)
def test_real_articles_stay_whole(name, words):
    [item] = read(shared(f"captures/{name}-article.html").read_bytes(), "https://news.example/a")
    assert len(item.content.split()) >= words

"""`warta fetch`, on real captures. feedparser is the second opinion."""

import html
import json
import sys
import time

import feedparser
import pytest

from tests.standins.sites import BLOCK_PAGE, article, entry, rss
from tests.support.shared import shared
from warta.cli import main

FEEDS = {
    "antara-jambi.rss.xml": (20, "gaming_news"),
    "detik-feedsportal.rss.xml": (25, "gaming_news"),
    "detik.rss.xml": (10, "gaming_news"),
    "fz-se.rss.xml": (50, "gaming_news"),
    "gamersnexus.rss.xml": (10, "gaming_news"),
    "ign.rss.xml": (20, "gaming_news"),
    "polygon.atom.xml": (8, "gaming_news"),
    "reddit-homelab.atom.xml": (25, "reddit"),
    "steam-440.rss.xml": (10, "steam"),
    "youtube-digital-foundry.atom.xml": (15, "youtube"),
    "youtube-nasa.atom.xml": (15, "youtube"),
}
ISO = "%Y-%m-%dT%H:%M:%SZ"
STORY = "Studio Kabut announced that Pokémon’s rival Ashen Tide launches in February. " * 3


@pytest.fixture
def warta(monkeypatch, capsys):
    def run(source):
        monkeypatch.setattr(sys, "argv", ["warta", "fetch", str(source), "--json"])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return err if ended.value.code == 1 else json.loads(out)

    return run


@pytest.mark.parametrize("name", FEEDS)
def test_feeds(warta, name):
    path = shared(f"captures/{name}")
    rows = warta(path)
    assert (len(rows), *{row["source"] for row in rows}) == FEEDS[name]
    assert [(row["title"], row["url"], row["published"]) for row in rows] == [
        (
            " ".join(html.unescape(known.title).split()),
            known.get("feedburner_origlink", known.link),
            known.get("published_parsed") and time.strftime(ISO, known.published_parsed),
        )
        for known in feedparser.parse(path, sanitize_html=False).entries
    ]
    assert all(list(row) == ["source", "title", "content", "url", "published"] for row in rows)
    assert not [row for row in rows if "</" in row["content"] or "&amp;" in row["content"]]


def test_steam(warta):
    path = shared("captures/steam-news-1422450.json")
    rows = warta(path)
    assert [(row["title"], row["published"]) for row in rows] == [
        (post["title"], time.strftime(ISO, time.gmtime(post["date"])))
        for post in json.loads(path.read_bytes())["appnews"]["newsitems"]
    ]
    assert not [row for row in rows if "[/" in row["content"] or "{STEAM" in row["content"]]


@pytest.mark.parametrize(
    ("name", "count", "source", "published"),
    [
        ("reddit-worldnews.json", 25, "reddit", "2017-07-29T10:31:36Z"),
        ("reddit-search.json", 2, "reddit", "2020-07-26T18:14:24Z"),
        ("x-search.json", 4, "twitter", "2020-06-25T06:14:19Z"),
        ("x-timeline.json", 5, "twitter", "2021-02-23T18:07:07Z"),
    ],
)
def test_saved_replies_of_reddit_and_x(warta, name, count, source, published):
    rows = warta(shared(f"captures/{name}"))
    assert (len(rows), rows[0]["source"], rows[0]["published"]) == (count, source, published)


@pytest.mark.parametrize(
    ("site", "word", "published"),
    [
        ("pcgamer", "RuneScape", "2025-11-12T20:38:50Z"),
        ("ign", "DualShock", "2019-11-18T20:11:06Z"),
        ("polygon", "Shovel Knight", None),
    ],
)
def test_saved_articles(warta, site, word, published):
    [row] = warta(shared(f"captures/{site}-article.html"))
    assert word in row["title"] and word in row["content"] and len(row["content"]) > 3000
    assert f"{site}.com/" in row["url"]
    assert row["published"] == published


def test_a_url_is_read_intact_with_no_content_type_and_nothing_is_stored(warta, sites, tmp_path):
    [row] = warta(sites.serve("/feed", rss(entry("Pokémon’s", f"{sites.url}/a", "Ōkami"))))
    assert (row["title"], row["content"]) == ("Pokémon’s", "Ōkami")
    [row] = warta(sites.serve("/a", article("Pokémon’s rival", STORY)))
    assert (row["title"], row["content"]) == ("Pokémon’s rival", STORY.strip())
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("path", ["/feed", "/news"])
def test_a_block_page_is_an_error(warta, sites, path):
    assert "not a feed" in warta(sites.serve(path, BLOCK_PAGE))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"appnews": {"newsitems": [', "cut short"),
        (b'{"appnews": 3}', "could not be read"),
        (b"[1, 2]", "not a feed"),
        (b"\x89PNG\r\n", "not a feed"),
        (b"<opml><body/></opml>", "OPML"),
        (None, "Could not open"),
    ],
)
def test_a_bad_file_names_its_fault(warta, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "saved.xml").write_bytes(content)
    assert cause in warta("saved.xml")


def test_a_file_past_the_limit_is_refused(warta, tmp_path):
    (tmp_path / "large.xml").write_bytes(bytes(11 * 2**20))
    assert "limit of 10 MB" in warta("large.xml")

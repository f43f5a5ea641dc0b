"""One article, from its page or from text that an editor pasted."""

import re
from collections.abc import Collection
from datetime import UTC, datetime

from connectors.http import download
from connectors.sources.addresses import link_address
from connectors.sources.dates import WIB, read_date
from connectors.sources.lenient_xml import Element
from connectors.sources.text import (
    headline,
    one_line,
    opening,
    outside_links,
    paragraphs,
    picture_urls,
)
from core.contracts.items import PastedText, RawItem, SourceKind
from core.messages import WartaError, msg
from core.text.hashing import digest
from core.text.urls import site_of, web_url

MAX_PAGE_BYTES = 5 * 2**20
DEADLINE_SECONDS = 15
MIN_CHARACTERS = 100
MAX_PASTED_CHARACTERS = 100_000

_WALL = re.compile(
    r"^(just a moment|attention required|access denied|403 forbidden|are you a (robot|human))"
    r"|(enable|turn on) (javascript|cookies)|checking your browser|you have been blocked"
    r"|verify(ing)? (that )?you are (a )?human|internet (positif|sehat)"
    r"|situs ini (telah )?diblokir",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_WALL = 1200
_ARTICLE_MARKS = (
    "//article | //meta[@property='og:title' or @property='article:published_time']"
    " | //script[@type='application/ld+json'][contains(., 'Article')]"
    " | //body[.//h1][count(.//p)>2]"
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')


def read_article(url: str, trusted_hosts: Collection[str]) -> RawItem:
    """Raises WartaError where the page cannot be had or holds no article."""
    page = download(
        url,
        max_bytes=MAX_PAGE_BYTES,
        deadline_seconds=DEADLINE_SECONDS,
        trusted_hosts=trusted_hosts,
    )
    return article_of(load_page(page.body), page.url, datetime.now(UTC))


def load_page(data: bytes) -> Element | None:
    import trafilatura  # slow to import, and reading feeds never needs it

    return trafilatura.load_html(data)


def is_marked_as_article(page: Element) -> bool:
    return bool(page.xpath(_ARTICLE_MARKS))


def announced_feed(page: Element, url: str) -> str | None:
    links = page.xpath("//link[@rel='alternate'][contains(@type,'rss') or contains(@type,'atom')]")
    return next(
        filter(None, (web_url(one_line(link.get("href", "")), url) for link in links)), None
    )


def article_of(page: Element | None, url: str, now: datetime) -> RawItem:
    """`url` is empty for a saved file, whose page may say where it came from."""
    import trafilatura

    unreadable = WartaError(msg("No article could be read on that page. Paste its text instead."))
    if page is None:
        raise unreadable
    named = page.xpath("string(//link[@rel='canonical']/@href)") or _meta(page, "og:url")
    url = url or web_url(one_line(named)) or ""
    outlet = headline(_meta(page, "og:site_name")) or site_of(url)
    title = _meta(page, "og:title") or page.findtext(".//title") or page.xpath("string(//h1)")
    title = re.sub(rf" [-|–—] {re.escape(outlet)}$", "", headline(title))
    published = _published(page)
    pictures = [_meta(page, name) for name in ("og:image", "og:image:url", "twitter:image")]
    pictures += page.xpath("//article//img[not(@width < 300)]/@src")[:4]
    links = [named, *page.xpath("//article//p//a/@href")]
    text = paragraphs(trafilatura.extract(page, include_comments=False) or "")
    text = text.removeprefix(f"{title}\n\n")
    walled = len(text) < _LONGEST_WALL and _WALL.search(f"{title}\n{text}")
    if walled or len(text) < MIN_CHARACTERS:
        raise unreadable
    return RawItem(
        source=SourceKind.GAMING_NEWS,
        title=title or opening(text),
        content=text,
        url=url or f"page:{digest(text)[:16]}",
        published=published,
        scraped_at=now,
        outlet=outlet,
        image_urls=picture_urls(pictures, url),
        links=outside_links(links, url),
        whole=True,
    )


def pasted_item(pasted: PastedText, now: datetime) -> RawItem:
    if len(pasted.text) > MAX_PASTED_CHARACTERS:
        raise WartaError(
            msg(
                "The text is longer than {limit} characters. Paste only the article.",
                limit=MAX_PASTED_CHARACTERS,
            )
        )
    text = paragraphs(pasted.text)
    if not text:
        raise WartaError(msg("The text is empty. Paste the article's text."))
    url = link_address(pasted.url) if pasted.url.strip() else None
    outlet = opening(pasted.outlet) or site_of(url or "")
    if not outlet:
        raise WartaError(msg("Every post credits its source. Name the outlet, or give its link."))
    return RawItem(
        source=SourceKind.OTHER,
        title=opening(pasted.title) or opening(text),
        content=text,
        url=url or f"pasted:{digest(text)[:16]}",
        published=None,
        scraped_at=now,
        outlet=outlet,
        whole=True,
    )


def _meta(page: Element, name: str) -> str:
    return str(
        page.xpath("string(//meta[@property=$n or @name=$n or @itemprop=$n]/@content)", n=name)
    )


def _published(page: Element) -> datetime | None:
    # trafilatura finds only the day, and freshness needs the hour.
    linked_data = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    written = [
        _meta(page, "article:published_time"),
        *_LINKED_DATE.findall(linked_data)[:1],
        *(_meta(page, name) for name in ("datePublished", "pub_date", "publishdate", "date")),
        *page.xpath("//article//time/@datetime")[:1],
    ]
    zone = WIB if page.get("lang", "").lower().startswith("id") else UTC
    return next(filter(None, (read_date(date, zone) for date in written)), None)

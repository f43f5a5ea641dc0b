"""What one web page says: its article's text, and the facts about it in its head."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from lxml import etree, html

from connectors.sources import clutter, walls
from connectors.sources.dates import WIB, read_date
from connectors.sources.markup import Element, base_of, html_tree, remove, text_of
from connectors.sources.outlets import without_outlet
from connectors.sources.paging import without_page_number
from connectors.sources.text import (
    headline,
    one_line,
    outside_links,
    paragraphs,
    picture_of,
    picture_urls,
)
from connectors.sources.videos import embedded_video
from core.text.urls import site_of, web_url

_ARTICLE_MARKS = (
    "//article | //meta[@property='og:title' or @property='article:published_time']"
    " | //script[@type='application/ld+json'][contains(., 'Article')]"
    " | //body[.//h1][count(.//p)>2]"
)
_LISTS_IN_PROSE = (
    "(//ul | //ol)[.//a][preceding-sibling::p[string-length() > 80]]"
    "[preceding-sibling::*[1][self::p or self::h2 or self::h3 or self::h4]]"
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_LINKED_PUBLISHER = re.compile(r'"publisher"\s*:\s*\{[^{}]*?"name"\s*:\s*"([^"\\]+)"')
_DATE_NAMES = (
    "datePublished",
    "pub_date",
    "pubdate",
    "publishdate",
    "content_PublishedDate",
    "date",
)
_COMMENTS = re.compile(r"\b(?:comments?|komentar)\b", re.IGNORECASE)
_ONWARD = re.compile(
    r"""^\s*\d+\s*;\s*url=['"]?([^'"]+)|location(?:\.replace\(|(?:\.href)?\s*=)\s*['"]([^'"]+)""",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PageText:
    url: str
    title: str
    outlet: str
    text: str  # empty where the page is a wall
    published: datetime | None
    pictures: list[str]
    links: list[str]
    video: str


def load_page(text: str) -> Element | None:
    return html_tree(text, html.HTMLParser) if re.search(r"<[a-zA-Z]", text) else None


def is_marked_as_article(page: Element) -> bool:
    return bool(page.xpath(_ARTICLE_MARKS))


def announced_feed(page: Element, url: str) -> str | None:
    """The first feed that the page names, other than those of readers' comments."""
    for link in page.xpath("//link[contains(@rel,'alternate')][@href]"):
        is_feed = re.search(r"rss|atom|feed\+json", link.get("type", ""), re.IGNORECASE) or (
            link.get("type") == "application/json" and "feed" in link.get("href")
        )
        kind = link.get("title", "").rpartition("»")[2]  # WordPress puts the site's name first
        if is_feed and not _COMMENTS.search(f"{kind} {link.get('href')}"):
            return web_url(one_line(link.get("href")), base_of(page, url))
    return None


def onward_address(page: Element, url: str) -> str | None:
    """Where a page that holds no article sends its visitors, as aggregators' links do."""
    orders = page.xpath("//meta[@http-equiv]/@content | //script/text()")
    found = next(filter(None, map(_ONWARD.search, orders)), None)
    is_empty = not page.xpath("//p[string-length() > 80]")
    return web_url(found[1] or found[2], url) if found and is_empty else None


def read_page(page: Element, url: str) -> PageText:
    """Changes `page`. `url` is empty for a saved file, which may say where it came from."""
    named = page.xpath("string(//link[@rel='canonical']/@href)") or _meta(page, "og:url")
    url = url or web_url(one_line(named)) or ""
    linked_data = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    outlets = [_meta(page, "og:site_name"), *_LINKED_PUBLISHER.findall(linked_data), site_of(url)]
    outlet = next(filter(None, map(headline, outlets)), "")
    published = _published(page, linked_data)
    heading = next(iter(page.xpath("//article//h1") or page.xpath("//h1")), None)
    written = "" if heading is None else text_of(heading)
    clutter.remove_struck(page)
    shown = "" if heading is None else text_of(heading)
    title = _meta(page, "og:title") or page.findtext(".//title") or shown
    # A page's head cannot strike words out, so it repeats those that the heading takes back.
    title = shown if shown != written else title
    title = without_page_number(without_outlet(headline(title), outlet, url))
    if heading is not None:
        remove(heading)
    clutter.remove_other_stories(page, url)
    around = "//article" if page.xpath("//article") else "//main"
    pictures = [_meta(page, name) for name in ("og:image", "og:image:url", "twitter:image")]
    pictures += map(picture_of, page.xpath(f"{around}//img[not(@width < 300)]")[:4])
    links = [named, *page.xpath("//article//p//a/@href")]
    video = embedded_video(page, around)
    pictures = picture_urls(pictures, base_of(page, url))
    text = clutter.without_pointers(_main_text(page).removeprefix(f"{title}\n\n"))
    walled = walls.is_wall(title, text, dated=published is not None)
    text = "" if walled else walls.without_consent_notice(text)
    return PageText(url, title, outlet, text, published, pictures, outside_links(links, url), video)


def _main_text(page: Element) -> str:
    import trafilatura  # slow to import, and reading feeds never needs it

    # For a short article trafilatura takes the page's whole text, with no regard for its parts.
    for frame in page.xpath("(//nav | //footer)[not(.//article or .//main)]"):
        remove(frame)
    for names in filter(_is_list_of_names, page.xpath(_LISTS_IN_PROSE)):
        etree.strip_tags(names, "a")  # or trafilatura takes it for a menu
    for block in page.iter(*clutter.BLOCKS):
        block.tail = f"\n{block.tail or ''}"
    return paragraphs(trafilatura.extract(page, include_comments=False) or "")


def _is_list_of_names(items: Element) -> bool:
    """Such as the games that leave a service, each linked to its page. Headlines are longer."""
    announced = text_of(items.getprevious())
    goes_on = items.xpath("following-sibling::p[string-length() > 80]")
    is_part = (len(announced.split()) > 4 and announced.endswith(":")) or bool(goes_on)
    words = [len(text_of(link).split()) for link in items.iter("a")]
    return is_part and len(announced.split()) > 1 and sum(words) <= 6 * len(words)


def _meta(page: Element, name: str) -> str:
    return str(
        page.xpath("string(//meta[@property=$n or @name=$n or @itemprop=$n]/@content)", n=name)
    )


def _published(page: Element, linked_data: str) -> datetime | None:
    # trafilatura finds only the day, and freshness needs the hour.
    written = [
        _meta(page, "article:published_time"),
        *_LINKED_DATE.findall(linked_data)[:1],
        *(_meta(page, name) for name in _DATE_NAMES),
        *page.xpath("(//article | //main)//time/@datetime")[:1],
        *map(text_of, page.xpath("//article//time")[:1]),
    ]
    zone = WIB if page.get("lang", "").lower().startswith("id") else UTC
    return next(filter(None, (read_date(date, zone) for date in written)), None)

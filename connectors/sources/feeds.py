"""RSS, Atom and RDF, with what YouTube, Steam and Reddit add to them.

Read straight from lxml: feedparser is slow, and it and fastfeedparser both take WIB for UTC.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from html import escape

from lxml import etree

from connectors.sources import steam
from connectors.sources.dates import WIB, read_date
from connectors.sources.lenient_xml import Element, local_name
from connectors.sources.text import (
    Body,
    headline,
    one_line,
    opening,
    paragraphs,
    picture_urls,
    read_html,
)
from core.contracts.items import RawItem, Reading, SourceKind, Tier
from core.messages import WartaError, msg
from core.text.hashing import digest
from core.text.urls import host_of, site_of, web_url

# Atom, RSS 1.0 and RSS 0.9 share plain RSS's names, so their namespaces map to no prefix.
_PREFIXES = {
    "www.w3.org/2005/atom": "",
    "purl.org/atom/ns#": "",
    "purl.org/rss/1.0": "",
    "my.netscape.com/rdf/simple/0.9": "",
    "backend.userland.com/rss2": "",
    "purl.org/rss/1.0/modules/content": "content:",
    "purl.org/dc/elements/1.1": "dc:",
    "purl.org/dc/terms": "dc:",
    "search.yahoo.com/mrss": "media:",
    "rssnamespace.org/feedburner/ext/1.0": "feedburner:",
    "www.youtube.com/xml/schemas/2015": "yt:",
}
_DATES = ("pubdate", "published", "issued", "dc:date", "dc:issued", "updated", "modified")
_BODIES = ("content:encoded", "content", "description", "summary", "dc:description")
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PICTURE_FILE = re.compile(r"\.(jpe?g|png|webp|avif|gif)\b", re.IGNORECASE)
_REDDIT_FOOTER = re.compile(r"\s*submitted by /u/\S+[^\n]*\s*\[link\] \[comments\]$")
_TAGLINE = re.compile(r" [-|–—»:] .*")


class _Fields:
    """An element's children by name."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self._children: dict[str, list[Element]] = {}
        for child in element.iterchildren(etree.Element):
            is_group = len(child) and _name(child.tag).startswith("media:")
            for field in child.iter(etree.Element) if is_group else [child]:
                self._children.setdefault(_name(field.tag), []).append(field)

    def all(self, *names: str) -> Iterator[Element]:
        for name in names:
            yield from self._children.get(name, ())

    def text(self, *names: str) -> str:
        texts = (_text(field).strip() for field in self.all(*names))
        return next(filter(None, texts), "")


def _text(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def is_feed(root: Element) -> bool:
    return local_name(root).removeprefix("rdf:") in ("rss", "feed", "rdf")


def read_feed(root: Element, url: str, now: datetime) -> Reading:
    channel = _Fields(next(root.iterchildren("{*}channel"), root))
    site = _link(channel, url) or url
    title = headline(channel.text("title"))
    outlet = _TAGLINE.sub("", title) or site_of(site)
    language = channel.text("language", "dc:language") or root.get(_XML_LANG, "")
    indonesian = language.lower()[:2] in ("id", "in") or host_of(site).endswith(".id")
    base = web_url(root.get(_XML_BASE, ""), url) or url or site
    entries = [entry for entry in root.iter("{*}item", "{*}entry") if ":" not in _name(entry.tag)]
    read = (
        _item(_Fields(entry), base, outlet, WIB if indonesian else UTC, now) for entry in entries
    )
    items = [item for item in read if item]
    if entries and not items:
        raise WartaError(msg("No entry in this feed has any text. Check the address."))
    return Reading(title=outlet, items=steam.without_stubs(items))


@lru_cache(maxsize=512)
def _name(tag: str) -> str:
    namespace, _, name = tag.lower().rpartition("}")
    if not namespace:
        return name  # with its prefix, where the feed forgot to declare that
    return _PREFIXES.get(namespace.partition("://")[2].rstrip("/"), "other:") + name


def _link(fields: _Fields, base: str) -> str | None:
    candidates = [fields.text("feedburner:origlink")]
    links = [link for link in fields.all("link") if link.get("rel", "alternate") == "alternate"]
    candidates += [link.text or "" for link in links] + [link.get("href", "") for link in links]
    return next(filter(None, (web_url(one_line(url), base) for url in candidates)), None)


def _item(fields: _Fields, base: str, outlet: str, zone: tzinfo, now: datetime) -> RawItem | None:
    base = web_url(fields.element.get(_XML_BASE, ""), base) or base
    guid = one_line(fields.text("guid", "id"))
    url = _link(fields, base) or web_url(guid) or ""
    site = site_of(url)
    on_steam = site in steam.SITES
    bodies = [read_html(markup, url or base) for markup in _markups(fields, on_steam)]
    body = max(bodies, key=lambda body: len(body.text), default=Body(""))
    text = body.text or paragraphs(fields.text("media:description"))
    title = opening(headline(fields.text("title", "dc:title", "media:title")) or text)
    if not title:
        return None
    dates = (read_date(date.text or "", zone) for date in fields.all(*_DATES))
    pictures = [*_attached_pictures(fields), *(url for body in bodies for url in body.pictures)]
    kind, tier, views = SourceKind.GAMING_NEWS, Tier.PRESS, ""
    if video := fields.text("yt:videoid"):
        kind = SourceKind.YOUTUBE
        # The feed's own thumbnail is 480 pixels wide, with black bars.
        pictures.insert(0, f"https://i.ytimg.com/vi/{video}/maxresdefault.jpg")
        views = next((tag.get("views", "") for tag in fields.all("media:statistics")), "")
    elif on_steam:
        kind, tier, outlet = SourceKind.STEAM, Tier.OFFICIAL, "Steam"
    elif guid.startswith("t3_"):
        kind, tier, text = SourceKind.REDDIT, Tier.COMMUNITY, _REDDIT_FOOTER.sub("", text)
        outlet = next((tag.get("label", outlet) for tag in fields.all("category")), outlet)
    return RawItem(
        source=kind,
        title=title,
        content=text,
        url=url or f"entry:{digest(base, guid, title)[:16]}",
        published=next(filter(None, dates), None),
        scraped_at=now,
        outlet=one_line(outlet) or site,
        tier=tier,
        guid=guid or None,
        image_urls=picture_urls(pictures, url or base),
        links=body.links,
        engagement=int(views) if re.fullmatch(r"[0-9]{1,15}", views) else 0,
        whole=kind is not SourceKind.GAMING_NEWS or not url,
    )


def _markups(fields: _Fields, on_steam: bool) -> list[str]:
    markups = []
    for field in fields.all(*_BODIES):
        markup = field.text or ""
        if len(field):  # XHTML, or HTML that nobody escaped
            for inner in field.iter(etree.Element):
                inner.tag = inner.tag.rpartition("}")[2].rpartition(":")[2]
            markup = etree.tostring(field, encoding="unicode", with_tail=False)
        elif field.get("type") == "text":
            markup = escape(markup)
        markups.append(steam.bbcode_as_html(markup) if on_steam else markup)
    return list(dict.fromkeys(markups))


def _attached_pictures(fields: _Fields) -> Iterator[str]:
    for tag in fields.all("media:content", "enclosure", "link", "media:thumbnail"):
        url = tag.get("url") or (tag.get("href", "") if tag.get("rel") == "enclosure" else "")
        kind = tag.get("medium") or tag.get("type")
        if kind.startswith("image") if kind else _is_picture(tag, url):
            yield url


def _is_picture(tag: Element, url: str) -> bool:
    return local_name(tag).endswith("thumbnail") or bool(_PICTURE_FILE.search(url))

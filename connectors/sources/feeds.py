"""Well-formed RSS, Atom and RDF, with what YouTube, Steam and Reddit add to them.

Read straight from lxml, since feedparser takes many times as long.
"""

from collections.abc import Iterator
from functools import lru_cache
from html import escape

from lxml import etree

from connectors.sources.entries import Entry, Feed, is_picture
from connectors.sources.markup import Element, local_name
from connectors.sources.text import one_line
from core.text.urls import web_url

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
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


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


def parse_feed(root: Element, url: str) -> Feed:
    channel = _Fields(next(root.iterchildren("{*}channel"), root))
    site = _link(channel, url)
    language = channel.text("language", "dc:language") or root.get(_XML_LANG, "")
    elements = [entry for entry in root.iter("{*}item", "{*}entry") if ":" not in _name(entry.tag)]
    entries = [_entry(_Fields(element), url or site or "") for element in elements]
    return Feed(channel.text("title"), site, language, entries)


@lru_cache(maxsize=512)
def _name(tag: str) -> str:
    namespace, _, name = tag.lower().rpartition("}")
    if not namespace:
        return name  # with its prefix, where the feed forgot to declare that
    return _PREFIXES.get(namespace.partition("://")[2].rstrip("/"), "other:") + name


def _base(element: Element, url: str) -> str | None:
    """What `xml:base` says, on this element and those around it."""
    return web_url(written, url) if (written := element.base) else None


def _link(fields: _Fields, base: str) -> str | None:
    links = [link for link in fields.all("link") if link.get("rel", "alternate") == "alternate"]
    written = [(link, link.text) for link in (*fields.all("feedburner:origlink"), *links)]
    written += [(link, link.get("href")) for link in links]
    urls = (web_url(one_line(url), _base(link, base) or base) for link, url in written if url)
    return next(filter(None, urls), None)


def _entry(fields: _Fields, base: str) -> Entry:
    bodies = list(fields.all(*_BODIES))
    return Entry(
        title=next(filter(None, map(_title, fields.all("title", "dc:title", "media:title"))), ""),
        link=_link(fields, base),
        base=_base(fields.element, base) or base,
        guid=fields.text("guid", "id"),
        markup_base=_base(bodies[0], base) if bodies else None,
        markups=[_markup(body) for body in bodies],
        dates=[date.text or "" for date in fields.all(*_DATES)],
        pictures=list(_attached_pictures(fields, base)),
        outlet=next(map(_source_name, fields.all("source", "other:source")), ""),
        caption=fields.text("media:description"),
        video=fields.text("yt:videoid"),
        views=next((tag.get("views", "") for tag in fields.all("media:statistics")), ""),
        subreddit=next((tag.get("label", "") for tag in fields.all("category")), ""),
    )


def _title(field: Element) -> str:
    if len(field):
        etree.strip_elements(field, "{*}s", "{*}del", "{*}strike", with_tail=False)
    return _text(field).strip()


def _source_name(source: Element) -> str:
    """Atom wraps it in a title. Of the extensions with this name, only Bing's means an outlet."""
    if _name(source.tag) != "source" and "bing.com" not in source.tag:
        return ""
    return (_Fields(source).text("title") if len(source) else source.text or "").strip()


def _markup(field: Element) -> str:
    if not len(field):
        return escape(field.text or "") if field.get("type") == "text" else field.text or ""
    for inner in field.iter(etree.Element):  # XHTML, or HTML that nobody escaped
        inner.tag = inner.tag.rpartition("}")[2].rpartition(":")[2]
    return str(etree.tostring(field, encoding="unicode", with_tail=False))


def _attached_pictures(fields: _Fields, base: str) -> Iterator[str]:
    for tag in fields.all("media:content", "enclosure", "link", "media:thumbnail"):
        url = tag.get("url") or (tag.get("href", "") if tag.get("rel") == "enclosure" else "")
        kind = "image" if local_name(tag) == "thumbnail" else tag.get("medium") or tag.get("type")
        if url and is_picture(url, kind):
            yield web_url(url, _base(tag, base) or "") or url

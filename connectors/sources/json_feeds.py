"""JSON Feed, versions 1 and 1.1."""

from html import escape
from typing import Any

from connectors.sources.entries import Entry, Feed, is_picture
from connectors.sources.text import one_line
from core.text.urls import web_url


def is_json_feed(reply: dict[str, Any]) -> bool:
    return "jsonfeed.org/version/" in _text(reply, "version")


def parse_json_feed(reply: dict[str, Any], url: str) -> Feed:
    site = web_url(one_line(_text(reply, "home_page_url")), url)
    entries = [_entry(item, url or site or "") for item in _objects(reply, "items")]
    return Feed(_text(reply, "title"), site, _text(reply, "language"), entries)


def _entry(item: dict[str, Any], base: str) -> Entry:
    # The plain text is the HTML less its marks, which would bring struck-out words back.
    content = _text(item, "content_html") or escape(_text(item, "content_text"))
    files = [
        (_text(each, "url"), _text(each, "mime_type")) for each in _objects(item, "attachments")
    ]
    attached = [url for url, kind in files if is_picture(url, kind)]
    return Entry(
        title=_text(item, "title"),
        link=web_url(one_line(_text(item, "url") or _text(item, "external_url")), base),
        base=base,
        guid=_text(item, "id"),
        markups=[content or escape(_text(item, "summary"))],
        dates=[_text(item, "date_published"), _text(item, "date_modified")],
        pictures=[_text(item, "image"), _text(item, "banner_image"), *attached],
    )


def _text(fields: dict[str, Any], name: str) -> str:
    """Feeds write null for what they lack, and numbers for ids. Neither may cost an item."""
    value = fields.get(name)
    return str(value) if isinstance(value, str | int) else ""


def _objects(fields: dict[str, Any], name: str) -> list[dict[str, Any]]:
    value = fields.get(name)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []

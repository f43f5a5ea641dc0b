"""RSS, Atom and RDF that are not well-formed XML."""

import io
import re
from html import escape
from typing import Any

from connectors.sources.entries import Entry, Feed, is_picture
from connectors.sources.text import one_line
from core.text.urls import web_url

# feedparser reads "R&D" as "R&D;" and "&copy=2" as "©=2", and raises on a number that is no
# character. So those ampersands are handed to it escaped.
_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|&(?!\w+;|#(?!5[5-7]\d{3};)\d{1,6};|#x(?!d[89a-f]..;)[\da-f]{1,5};)",
    re.DOTALL | re.IGNORECASE,
)


def parse_loosely(text: str, url: str) -> Feed:
    import feedparser  # slow to import, and few feeds need it

    text = _AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    parsed = feedparser.parse(
        io.BytesIO(text.encode()),  # a string could be taken for an address or a file's name
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,  # it would unwrap struck-out text
        resolve_relative_uris=False,
    )
    site = web_url(one_line(parsed.feed.get("link", "")), url)
    language = parsed.feed.get("language") or ""
    entries = [_entry(dict(entry), url or site or "") for entry in parsed.entries]
    return Feed(parsed.feed.get("title", ""), site, language, entries)


def _entry(entry: dict[str, Any], base: str) -> Entry:
    links = entry.get("links", [])
    pages = [link.get("href", "") for link in links if link.get("rel") == "alternate"]
    pages.insert(0, entry.get("feedburner_origlink", ""))
    files = [link for link in links if link.get("rel") == "enclosure"]
    attached = [(each, each.get("url", "")) for each in entry.get("media_content", [])]
    attached += [(each, each.get("href", "")) for each in files]
    pictures = [
        url for each, url in attached if is_picture(url, each.get("medium") or each.get("type"))
    ]
    contents = [
        escape(each["value"]) if each.get("type") == "text/plain" else each["value"]
        for each in entry.get("content", [])
    ]
    body = next(iter(entry.get("content", [])), entry.get("summary_detail", {}))
    return Entry(
        title=entry.get("title", ""),
        link=next(filter(None, (web_url(one_line(page), base) for page in pages)), None),
        base=base,
        guid=entry.get("id", ""),
        markup_base=web_url(body.get("base", ""), base),
        markups=[*contents, entry.get("summary", "")],
        dates=[entry.get(name, "") for name in ("published", "created", "updated")],
        pictures=pictures + [each.get("url", "") for each in entry.get("media_thumbnail", [])],
        outlet=entry.get("source", {}).get("title") or entry.get("news_source", ""),
        video=entry.get("yt_videoid", ""),
        views=entry.get("media_statistics", {}).get("views", ""),
        subreddit=next((tag["label"] for tag in entry.get("tags", []) if tag.get("label")), ""),
    )

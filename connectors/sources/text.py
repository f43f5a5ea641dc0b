"""Turns HTML into plain text, and notes the pictures and links in it."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree

from core.text.urls import site_of, web_url

MAX_TITLE = 300
MAX_PICTURES = 8
MAX_LINKS = 20

_UNSEEN = ("script", "style", "iframe", "svg", "template", "form", "head")
_BREAK = "\u2029"
# Some feeds carry whole articles, and walking those in Python took most of a fetch's time.
_AS_TEXT = etree.XSLT(
    etree.XML(
        f"""<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
        <output method="text" encoding="utf-8"/>
        <template match="p|div|br|hr|li|ul|ol|dt|dd|tr|table|blockquote|pre|h1|h2|h3|h4|h5|h6
            |section|article|figure|figcaption">{_BREAK}<apply-templates/>{_BREAK}</template>
        <template match="td|th"><apply-templates/><text> </text></template>
        </stylesheet>"""
    )
)
# Postgres refuses NUL, and half a surrogate pair (JSON allows one) cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_TAG = re.compile(r"</[a-zA-Z][\w:]*>|<(?:br|hr|img|p|div|li|iframe)\b[^<>]*>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|cite|sup|sub|p|br|img)\b[^<>]*>", re.I)
_ENTITY = re.compile(r"&#?\w+;")
_NOT_ART = re.compile(r"feedburner\.com/~|feedsportal\.com/r/|/emoji/|gravatar\.com|\.svg(\?|$)")
_FOOTER = re.compile(
    r"The post .{1,400} (appeared first|first appeared) on .*"
    r"|(Continue reading|Read more|Read the full article|Baca selengkapnya)( on \S+)?\W*",
    re.IGNORECASE,
)
_WRAPPED_LINE = re.compile(r"(?<=[\w,]) ?\r?\n[ \t]*(?=[a-z])(?!http)")


@dataclass(frozen=True)
class Body:
    text: str
    pictures: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def paragraphs(text: str) -> str:
    return _joined(_WRAPPED_LINE.sub(" ", printable(text)).splitlines())


def headline(text: str) -> str:
    """Feeds escape titles once, twice or not at all. "<Remake>" in a title is not a tag."""
    return one_line(_unescaped(_INLINE_TAG.sub("", text)))


def opening(text: str) -> str:
    """A title for text that has none."""
    line = one_line(text.strip().partition("\n")[0])
    return line if len(line) <= MAX_TITLE else line[: MAX_TITLE - 1].rsplit(" ", 1)[0] + "…"


def read_html(markup: str, base: str) -> Body:
    if not _TAG.search(markup):
        return Body(paragraphs(_unescaped(markup)))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, collect_ids=False)
    root = etree.fromstring(b"<body>" + markup.encode(errors="ignore"), parser)
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    pictures = (
        image.get("data-src") or image.get("src", "")
        for image in root.iter("img")
        if image.get("width") not in ("0", "1")  # a tracking pixel
    )
    links = (anchor.get("href", "") for anchor in root.iter("a") if "".join(anchor.itertext()))
    text = _joined(printable(str(_AS_TEXT(root))).split(_BREAK))
    before, _, last = text.rpartition("\n\n")
    text = before if _FOOTER.fullmatch(last) else text
    return Body(text, picture_urls(pictures, base), outside_links(links, base))


def picture_urls(urls: Iterable[str], base: str = "") -> list[str]:
    return _first(MAX_PICTURES, (url for url in urls if not _NOT_ART.search(url)), base)


def outside_links(urls: Iterable[str], base: str) -> list[str]:
    """An outlet's links to itself are tags and older stories, which say nothing of this one."""
    return _first(MAX_LINKS, (url for url in urls if site_of(url) not in ("", site_of(base))), base)


def _first(count: int, urls: Iterable[str], base: str) -> list[str]:
    found: list[str] = []
    for url in urls:
        if (absolute := web_url(printable(url), base)) and absolute not in found:
            found.append(absolute)
            if len(found) == count:
                break
    return found


def _unescaped(text: str) -> str:
    # html.unescape alone would also read the "&copy" of "a=1&copy=2".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _joined(lines: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(" ".join, map(str.split, lines))))

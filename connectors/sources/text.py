"""Turns HTML into plain text, and notes the pictures and links in it."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree

from connectors.sources import clutter
from connectors.sources.markup import Element, html_tree
from connectors.sources.videos import embedded_video
from core.text.sentences import SUB_ITEM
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
        <template match="{"|".join(clutter.BLOCKS)}">{_BREAK}<apply-templates/>{_BREAK}</template>
        <template match="li[text()[normalize-space()] or p]/*/li[normalize-space()]" priority="1">
            {_BREAK}{SUB_ITEM}<apply-templates/>{_BREAK}
        </template>
        <template match="td|th"><apply-templates/><text> </text></template>
        </stylesheet>"""
    )
)
_SUB_ITEM_GAP = re.compile(rf"{SUB_ITEM}\s+")  # where the item's words are in a paragraph
# Postgres refuses NUL, and half a surrogate pair (JSON allows one) cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
# A summary that was cut short may close no tag. A capital "<B>" is more likely a button.
_TAG = re.compile(
    r"</[a-zA-Z][\w:]*>|<(?:br|hr|img|p|div|li|iframe)\b[^<>]*>"
    r"|<(?-i:a|b|i|s|em|del|strike|strong|span|font)(?: [\w-]+=[^<>]*)?>",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|cite|sup|sub|p|br|img)\b[^<>]*>", re.I)
_STRUCK = re.compile(r"<(s|del|strike)\b[^<>]*>.{0,300}?</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_NOT_ART = re.compile(
    r"feedburner\.com/~|feedsportal\.com/r/|/emoji/|avatar(s/|\.com)|\.svg(\?|$)|placeholder"
    r"|/(lazy([-_]?load)?|blank|spacer|loading|transparent|pixel|1x1)(\.trans)?\.(gif|png)"
)
# A script moves one of these into `src`, which until then holds a placeholder.
_LAZY = re.compile(r"([a-z-]+-)(src|srcset)|data-([a-z-]+-)?(original|lazy|lazyload|echo)")
_CANDIDATE = re.compile(r"(?:^|[\s,])([^\s,]\S*)\s+(\d+(?:\.\d+)?)[wx]\s*(?=,|$)")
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
    left_out: int = 0  # characters that were struck out or pointed to other stories
    video: str = ""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(_as_browsers_show, text)


def _as_browsers_show(unprintable: re.Match[str]) -> str:
    """Sites write a dash as "&#150;", which XML takes for a control character."""
    shown = html.unescape(f"&#{ord(unprintable[0])};")
    return shown if "\x80" <= unprintable[0] <= "\x9f" and shown.isprintable() else ""


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def paragraphs(text: str) -> str:
    return _joined(_WRAPPED_LINE.sub(" ", printable(text)).splitlines())


def headline(text: str) -> str:
    """Feeds escape titles once, twice or not at all. "<Remake>" in a title is not a tag."""
    return one_line(_unescaped(_INLINE_TAG.sub("", _STRUCK.sub("", text))))


def opening(text: str) -> str:
    """A title for text that has none."""
    line = one_line(text.strip().partition("\n")[0])
    return line if len(line) <= MAX_TITLE else line[: MAX_TITLE - 1].rsplit(" ", 1)[0] + "…"


def read_html(markup: str, base: str) -> Body:
    if not _TAG.search(markup):
        return Body(clutter.without_pointers(paragraphs(_unescaped(markup))))
    root: Element = html_tree(f"<body>{markup}")
    video = embedded_video(root) if "youtube" in markup else ""
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    struck = clutter.remove_struck(root) if clutter.may_hold_struck(markup) else 0
    text = written = _as_text(root)
    if clutter.may_hold_other_stories(markup, text):
        clutter.remove_other_stories(root, base)
        text = clutter.without_pointers(_as_text(root))
    pictures = (
        picture_of(image)
        for image in root.iter("img")
        if image.get("width") not in ("0", "1")  # a tracking pixel
    )
    links = (anchor.get("href", "") for anchor in root.iter("a") if "".join(anchor.itertext()))
    left_out = struck + len(written) - len(text)
    before, _, last = text.rpartition("\n\n")
    text = before if _FOOTER.fullmatch(last) else text
    return Body(text, picture_urls(pictures, base), outside_links(links, base), left_out, video)


def _as_text(root: Element) -> str:
    text = _SUB_ITEM_GAP.sub(SUB_ITEM, printable(str(_AS_TEXT(root))))
    return _joined(text.split(_BREAK))


def picture_of(image: Element) -> str:
    """The address that an <img> shows once it has loaded, in its largest size."""
    if not any("-" in name or name == "srcset" for name in image.attrib) and (
        image.getparent().tag not in ("picture", "source")
    ):
        return str(image.get("src", ""))
    lazy = [value for name, value in sorted(image.items()) if _LAZY.fullmatch(name)]
    sources = [each for around in image.iterancestors("picture") for each in around.iter("source")]
    sets = [each.get("data-srcset") or each.get("srcset", "") for each in (image, *sources)]
    offered = (_largest(each) for each in (*lazy, *sets, image.get("src", "")))
    usable = (url for url in offered if re.search(r"[/.]", url) and not url.startswith("data:"))
    return next((url for url in usable if not _NOT_ART.search(url)), "")


def _largest(sizes: str) -> str:
    """Of "a.jpg 480w, b.jpg 960w". A lone address is returned as it is."""
    found = _CANDIDATE.findall(sizes) if " " in sizes else []
    return max(found, key=lambda each: float(each[1]))[0] if found else sizes.strip()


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
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\ufffd", ""), text)


def _joined(lines: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(" ".join, map(str.split, lines))))

"""Downloaded bytes as text, and text as a tree of elements."""

import re
from typing import Any, TypeAlias

from lxml import etree
from w3lib.encoding import html_to_unicode

from core.text.urls import web_url

Element: TypeAlias = Any  # lxml ships no types

# libxml2 ends these two at the first paragraph inside them, where browsers strike on.
_STRIKE = re.compile(r"<(/?)[sS](?:trike|TRIKE)?(?=[\s>])")
_ROOT = re.compile(r"<(!doctype html|html|rss|feed|rdf:rdf|opml)[\s/>]", re.IGNORECASE)
_ROOT_END = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf|opml)\s*>", re.IGNORECASE)
_EDGE = 8192  # room for a server's warnings before a document, and its remarks after


def decoded(data: bytes, content_type: str | None = None) -> str:
    """As a browser would show it."""
    return html_to_unicode(content_type, data)[1]


def root_name(text: str) -> str:
    """What the document opens as, even if it is not well-formed."""
    return found[1].lower() if (found := _ROOT.search(text, 0, _EDGE)) else ""


def is_cut_short(text: str) -> bool:
    """A loose parser closes whatever is open, so half a document would pass for a whole one."""
    return not _ROOT_END.search(text[-_EDGE:])


def well_formed_xml(text: str) -> Element | None:
    """Entities never reach a file or the network."""
    parser = etree.XMLParser(
        encoding="utf-8",  # whatever the document says that it was before it was decoded
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError:
        return None


def html_tree(text: str, parser_type: Any = etree.HTMLParser) -> Element | None:
    parser = parser_type(encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False)
    return etree.fromstring(_STRIKE.sub(r"<\1del", text).encode(errors="ignore"), parser)


def base_of(page: Element, url: str) -> str:
    """What a page's relative addresses start from."""
    return web_url(page.xpath("string(//base/@href)"), url) or url


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def remove(element: Element) -> None:
    """The words that follow it stay."""
    element.clear(keep_tail=True)
    element.tag = "span"

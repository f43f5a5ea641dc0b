"""Parses XML as sites really write it."""

import re
from contextlib import suppress
from html.entities import html5
from typing import Any, TypeAlias

from lxml import etree

Element: TypeAlias = Any  # lxml ships no types

_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_SUSPECT = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)"  # matched only to be passed over
    rb"|&(?P<entity>#\d{1,7};|#x[0-9a-fA-F]{1,6};|\w+;)?"
    rb"|<(?P<void>(?:br|hr|img)\b[^<>]*)>|</(?:br|hr|img)>"
    rb"|<(?![A-Za-z/!?])",
    re.DOTALL,
)
_LAST_TAG = re.compile(rb"</(?:\w+:)?(?:rss|feed|rdf|opml)\s*>", re.IGNORECASE)
_XML_START = re.compile(rb"<\?xml\s")


def parse_xml(data: bytes) -> tuple[Element | None, bool]:
    """The root, if anything can be made of it, and whether the document is cut short.

    Entities never reach a file or the network.
    """
    with suppress(etree.XMLSyntaxError):
        return _parse(data, recover=False), False
    # A server's warning or a blank line often comes before the declaration.
    start = _XML_START.search(data, 0, 4096)
    data = data[start.start() :] if start else data.lstrip()
    # Left to itself, libxml2's recovery drops every "&" after the first fault, in links too.
    with suppress(etree.XMLSyntaxError):
        root = _parse(_SUSPECT.sub(_mended, _CONTROL.sub(b"", data)), recover=True)
        # It also closes whatever is open, so half a document would pass for a whole one.
        return root, not _LAST_TAG.search(data[-8192:])
    return None, False


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _parse(data: bytes, recover: bool) -> Element | None:
    parser = etree.XMLParser(
        recover=recover,
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    return etree.fromstring(data, parser)


def _mended(found: re.Match[bytes]) -> bytes:
    if found["void"]:
        return b"<" + _SUSPECT.sub(_mended, found["void"].rstrip(b"/")) + b"/>"
    if found[0] == b"<":
        return b"&lt;"
    if found[0].startswith(b"<"):
        return b"" if found[0].startswith(b"</") else found[0]
    name = (found["entity"] or b"").decode()
    if name.startswith("#"):
        code = int(name[2:-1], 16) if name[1] == "x" else int(name[1:-1])
        allowed = code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE
        return found[0] if allowed or 0x10000 <= code <= 0x10FFFF else b""
    if name in html5:
        return b"".join(b"&#%d;" % ord(character) for character in html5[name])
    return b"&amp;" + name.encode()

"""Lists of sources in OPML, as feed readers exchange them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lxml import etree

from connectors.sources.addresses import kind_of, short_name, source_address, usual_tier
from connectors.sources.markup import decoded, html_tree, is_cut_short, root_name
from connectors.sources.outlets import outlet_name
from connectors.sources.text import headline, opening
from core.contracts.items import ListedSource, SourceKind, Tier
from core.messages import WartaError, msg
from core.text.credentials import without_credentials

MAX_BYTES = 2 * 2**20
MAX_SOURCES = 1000

_OWN = "{urn:warta:opml}"


@dataclass
class SourceList:
    sources: list[ListedSource] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)  # names of entries with a bad address


def read_opml(data: bytes) -> SourceList:
    if len(data) > MAX_BYTES:
        raise WartaError(msg("The file is over the limit of {limit} MB.", limit=MAX_BYTES // 2**20))
    text = decoded(data)
    # Exports often leave a bare "&" in an address, which HTML's parser takes as it stands.
    root = html_tree(text) if root_name(text) == "opml" else None
    if root is None:
        raise WartaError(msg("This is not an OPML file. Export one from your feed reader."))
    if is_cut_short(text) and root.find(".//outline") is not None:
        raise WartaError(msg("This file is cut short. Export it again."))
    listed = SourceList()
    for outline in root.iter("outline"):
        given = {name.rpartition(":")[2].strip(): value for name, value in outline.items()}
        typed = given.get("xmlurl", given.get("url"))
        if typed is None:  # a folder
            continue
        name = opening(headline(given.get("title") or given.get("text", "")))
        try:
            address = source_address(typed)
        except WartaError:
            listed.unusable.append(name or opening(without_credentials(typed)))
            continue
        if name and "tier" not in given:  # a feed reader lists the feed's title as it came
            name = outlet_name(name, given.get("htmlurl") or address)
        listed.sources.append(
            ListedSource(
                name=name or short_name(address),
                address=address,
                tier=Tier.__members__.get(given.get("tier", "").upper(), usual_tier(address)),
                enabled=given.get("enabled") != "false",
            )
        )
    if not listed.sources:
        raise WartaError(msg("This file lists no usable feed. Export it again."))
    if len(listed.sources) > MAX_SOURCES:
        raise WartaError(msg("This file lists over {limit} feeds. Split it.", limit=MAX_SOURCES))
    return listed


def write_opml(sources: Iterable[ListedSource]) -> bytes:
    root = etree.Element("opml", version="2.0", nsmap={"warta": _OWN.strip("{}")})
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "Warta"
    body = etree.SubElement(root, "body")
    for source in sources:
        outline = etree.SubElement(body, "outline", text=source.name, title=source.name)
        is_feed = kind_of(source.address) in (SourceKind.GAMING_NEWS, SourceKind.YOUTUBE)
        outline.set("type", "rss" if is_feed else "link")
        outline.set("xmlUrl" if is_feed else "url", source.address)
        outline.set(f"{_OWN}tier", source.tier.name.lower())
        outline.set(f"{_OWN}enabled", str(source.enabled).lower())
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))

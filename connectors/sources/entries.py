"""A feed's entries, whichever format they came in, and the items that they become."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo

from connectors.sources import steam
from connectors.sources.dates import WIB, read_date
from connectors.sources.outlets import brand_of, outlet_name, without_outlet
from connectors.sources.text import (
    Body,
    headline,
    one_line,
    opening,
    paragraphs,
    picture_urls,
    read_html,
)
from core.contracts.items import FetchResult, RawItem, SourceKind, Tier
from core.messages import WartaError, msg
from core.text.hashing import digest
from core.text.urls import host_of, site_of, web_url

_PICTURE_FILE = re.compile(r"\.(jpe?g|png|webp|avif|gif)\b", re.IGNORECASE)
_REDDIT_FOOTER = re.compile(r"\s*submitted by /u/\S+[^\n]*\s*\[link\] \[comments\]$")


@dataclass
class Entry:
    title: str
    link: str | None
    base: str  # what its relative addresses start from
    guid: str
    markups: list[str]  # each version of its text, as HTML
    dates: list[str]
    pictures: list[str]
    outlet: str = ""  # where an aggregator names one
    markup_base: str | None = None  # where the text sets its own
    caption: str = ""  # a video's description
    video: str = ""  # YouTube's id
    views: str = ""
    subreddit: str = ""


@dataclass
class Feed:
    title: str
    site: str | None
    language: str
    entries: list[Entry] = field(default_factory=list)


def is_picture(url: str, kind: str | None) -> bool:
    """`kind` is an attachment's medium or media type, if it has one."""
    return kind.startswith("image") if kind else bool(_PICTURE_FILE.search(url))


def read_feed(feed: Feed, url: str, now: datetime) -> FetchResult:
    site = feed.site or url
    outlet = outlet_name(headline(feed.title), site)
    indonesian = feed.language.lower()[:2] in ("id", "in") or host_of(site).endswith(".id")
    zone, links_out = WIB if indonesian else UTC, _links_out(feed.entries, feed.site)
    read = (
        _item(entry, outlet, _credit(entry, site, links_out), zone, now) for entry in feed.entries
    )
    items = [item for item in read if item]
    if feed.entries and not items:
        raise WartaError(msg("No entry in this feed has any text. Check the address."))
    return FetchResult(title=outlet, items=steam.without_stubs(items))


def _links_out(entries: Sequence[Entry], site: str | None) -> bool:
    """Whether this is a list of other sites' news, though it does not name them."""
    own = brand_of(site or "")
    others = [brand for each in entries if (brand := brand_of(each.link or "")) not in ("", own)]
    return bool(own) and len(set(others)) > 2 and len(others) > len(entries) / 2


def _credit(entry: Entry, site: str, links_out: bool) -> str:
    """The outlet, where it is not the feed's own."""
    link = entry.link or site
    if entry.outlet and not web_url(entry.outlet):
        return outlet_name(headline(entry.outlet), "")
    return site_of(link) if links_out and brand_of(link) != brand_of(site) else ""


def _item(entry: Entry, outlet: str, credit: str, zone: tzinfo, now: datetime) -> RawItem | None:
    guid = one_line(entry.guid)
    url = entry.link or web_url(guid) or ""
    site = site_of(url)
    on_steam = site in steam.SITES and not credit
    markups = map(steam.bbcode_as_html, entry.markups) if on_steam else entry.markups
    base = entry.markup_base or url or entry.base
    bodies = [read_html(markup, base) for markup in dict.fromkeys(markups)]
    # By the length as written, since a summary repeats struck-out words without their marks.
    body = max(bodies, key=lambda body: len(body.text) + body.left_out, default=Body(""))
    text = body.text or paragraphs(entry.caption)
    title = opening(headline(entry.title) or text)
    if not title:
        return None
    if credit:
        outlet, title = credit, without_outlet(title, headline(entry.outlet) or credit)
        # Google News has no text but this headline and outlet, and then those of other reports.
        text = "" if text.startswith(f"{title} {headline(entry.outlet) or credit}") else text
    pictures = [*entry.pictures, *(url for body in bodies for url in body.pictures)]
    kind, tier = SourceKind.GAMING_NEWS, Tier.PRESS
    if entry.video:
        kind = SourceKind.YOUTUBE
        # The feed's own thumbnail is 480 pixels wide, with black bars.
        pictures.insert(0, f"https://i.ytimg.com/vi/{entry.video}/maxresdefault.jpg")
    elif on_steam:
        kind, tier, outlet = SourceKind.STEAM, Tier.OFFICIAL, "Steam"
    elif guid.startswith("t3_"):
        kind, tier, text = SourceKind.REDDIT, Tier.COMMUNITY, _REDDIT_FOOTER.sub("", text)
        outlet = entry.subreddit or outlet
    return RawItem(
        source=kind,
        title=title,
        content=text,
        url=url or f"entry:{digest(entry.base, guid, title)[:16]}",
        published=next(filter(None, (read_date(date, zone) for date in entry.dates)), None),
        scraped_at=now,
        outlet=one_line(outlet) or site,
        tier=tier,
        guid=guid or None,
        image_urls=picture_urls(pictures, base),
        links=body.links,
        video=next((each.video for each in bodies if each.video), ""),
        engagement=int(entry.views) if re.fullmatch(r"[0-9]{1,15}", entry.views) else 0,
        whole=kind is not SourceKind.GAMING_NEWS or not url,
    )

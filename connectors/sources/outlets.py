"""Whose news it is, from the names that feeds and pages give themselves."""

import re
from functools import lru_cache

from core.text.urls import host_of, site_of

_SEPARATOR = re.compile(r" (?:[-|–—»«›>·•/]|::?) ")
_SHELF = (
    "news|latest|all|top|breaking|recent|stories|articles?|posts?|content|headlines|updates|home"
    "|rss|atom|feeds?|blog|reviews?|previews?|features?|guides?|opinion|the|and"
    "|berita|terbaru|terkini|semua|artikel|beranda|umpan|ulasan|panduan|dan"
)
_TOPIC = (
    "video|games?|gaming|gim|e-?sports?|tech|technology|teknologi|tekno|hardware|industry|deals"
    "|entertainment|hiburan|mobile|console|konsol|pc|playstation|ps[45]|xbox|nintendo|switch"
    "|anime|indie|rpg|tips|business|culture"
)
_NO_NAME = re.compile(rf"(?:(?:{_SHELF})\b\W*)*", re.IGNORECASE)
_SECTION = re.compile(
    rf"(?:(?:{_SHELF}|{_TOPIC})\b\W*(?:(?:\d|series [xs]|one)\b\W*)?)+"
    r"|.* (?:archives?|category|tag)|[\"“].*[\"”]"
    r"|(?:arsip|category|kategori|tag|search|you searched|hasil pencarian)\b.*",
    re.IGNORECASE,
)
_SHELF_AFTER_COLON = re.compile(rf"^(?:(?:{_SHELF}) ?)+: |:(?: (?:{_SHELF}))+$", re.IGNORECASE)
_LATEST_FROM = re.compile(r"^(?:Latest|Terbaru) (?:from|dari) (.+?)(?: in .+)?$")
_SUFFIXES = ("co", "com", "ac", "or", "go", "net", "org", "web", "my")


def brand_of(url: str) -> str:
    """The name that was registered: "kompas" of tekno.kompas.co.id."""
    return _brand(host_of(url))


@lru_cache(maxsize=1024)
def _brand(host: str) -> str:
    *labels, _ = host.split(".")
    return next((label for label in reversed(labels) if label not in _SUFFIXES), "")


def outlet_name(title: str, url: str) -> str:
    """A feed's title holds its outlet, and often a section, search words or a slogan too."""
    parts = _SEPARATOR.split(_SHELF_AFTER_COLON.sub("", _LATEST_FROM.sub(r"\1", title)))
    named = [part for part in parts if not _NO_NAME.fullmatch(part)]
    named.sort(key=lambda part: (not _is_brand(part, url), bool(_SECTION.fullmatch(part))))
    return named[0] if named else site_of(url)


def without_outlet(title: str, outlet: str, url: str = "") -> str:
    """A headline, less the outlet's name that pages and aggregators put after it."""
    for separator in _SEPARATOR.finditer(title):
        rest = title[separator.end() :]
        if rest.casefold() == outlet.casefold() or _is_brand(rest, url):
            return title[: separator.start()]
    return title


def _is_brand(name: str, url: str) -> bool:
    letters = re.sub(r"^the |\W", "", name.casefold())
    names = (re.sub(r"^the|\W", "", each) for each in (brand_of(url), site_of(url)))
    return bool(letters) and letters in names

"""A source's address: from what people type to the one form that is saved."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from connectors.sources import steam
from core.contracts.items import SourceKind, Tier
from core.messages import WartaError, msg
from core.text.urls import site_of, web_url

MAX_LENGTH = 2000
MAX_X_QUERY = 512
YOUTUBE_FEED = "https://www.youtube.com/feeds/videos.xml?channel_id={}"

_KINDS = {
    "reddit.com": SourceKind.REDDIT,
    "x.com": SourceKind.TWITTER,
    "youtube.com": SourceKind.YOUTUBE,
    "api.steampowered.com": SourceKind.STEAM,
    **dict.fromkeys(steam.SITES, SourceKind.STEAM),
}
_SITE = r"(?:https?://)?(?:\w+\.)?"
_REST = r"(?:[/?#].*)?"
_FORMS = [
    (re.compile(pattern, re.IGNORECASE | re.ASCII), saved_form)
    for pattern, saved_form in (
        (
            rf"(?:{_SITE}reddit\.com)?/?r/([\w+]+)(?:/(?:hot|new|top|rising))?"
            r"/?(?:\.rss|\.json)?(?:\?.*)?",
            "https://www.reddit.com/r/{}",
        ),
        (
            rf"(?:@|{_SITE}(?:x|twitter)\.com/@?)(?!search\b)(\w{{1,15}})/?(?:\?.*)?",
            "https://x.com/{}",
        ),
        (rf"(?:{_SITE}youtube\.com/channel/)?(UC[\w-]{{22}}){_REST}", YOUTUBE_FEED),
        (
            rf"(?:steam: ?|{_SITE}steam(?:powered|community)\.com/(?:news/)?app/)"
            rf"(\d+)(?!/view/){_REST}",
            steam.NEWS_URL,
        ),
    )
]
_FILE_NAME = re.compile(
    r"(?!/r/)[./~].*|(?!r/)([^./:]+/)*[^/:]+\.(xml|rss|atom|rdf|json|html?|opml|txt)"
)
_BARE_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#].*)?")
_NEARBY = re.compile(r"(localhost|\d+(\.\d+){3})(?![\w.-]|:443\b)")
_SCHEME = re.compile(r"^(?:feed:(?=http)|feed(?=://))|^https?(?=://)", re.IGNORECASE)


def source_address(typed: str) -> str:
    typed = _trimmed(typed)
    if typed.lower().startswith("x:"):
        query = typed[2:].strip()
        if not 0 < len(query) <= MAX_X_QUERY:
            raise WartaError(msg("An X search takes 1 to {limit} characters.", limit=MAX_X_QUERY))
        return "https://x.com/search?" + urlencode({"q": query})
    for pattern, saved_form in _FORMS:
        if found := pattern.fullmatch(typed):
            return saved_form.format(found[1])
    return link_address(typed)


def link_address(typed: str) -> str:
    typed = _SCHEME.sub(_web_scheme, _trimmed(typed))
    if _BARE_HOST.fullmatch(typed):  # as in a browser, a machine nearby is spoken to in plain http
        typed = f"{'http' if _NEARBY.match(typed) else 'https'}://{typed}"
    url = web_url(typed)
    if url is None or not url.isprintable() or " " in site_of(url):
        raise WartaError(msg("This is not a web address. Enter one that starts with https://."))
    return url


def _trimmed(typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        raise WartaError(msg("An address has at most {limit} characters.", limit=MAX_LENGTH))
    return typed.strip().strip("<>\u200b\u200e\ufeff")


def _web_scheme(found: re.Match[str]) -> str:
    scheme = found[0].lower()
    return {"feed:": "", "feed": "https"}.get(scheme, scheme)


def kind_of(address: str) -> SourceKind:
    return _KINDS.get(site_of(address), SourceKind.GAMING_NEWS)


def usual_tier(address: str) -> Tier:
    kind = kind_of(address)
    if kind in (SourceKind.REDDIT, SourceKind.TWITTER):
        return Tier.COMMUNITY
    return Tier.OFFICIAL if kind is SourceKind.STEAM else Tier.PRESS


def path_of(address: str) -> list[str]:
    return urlsplit(address).path.strip("/").split("/")


def query_of(address: str, name: str) -> str:
    return parse_qs(urlsplit(address).query).get(name, [""])[0]


def short_name(address: str) -> str:
    """What to call a source that has not given its own name. It never shows a feed's key."""
    kind = kind_of(address)
    if kind is SourceKind.REDDIT:
        return "/".join(path_of(address)[:2])
    if kind is SourceKind.TWITTER:
        query = query_of(address, "q")
        return f"X: {query}" if query else f"@{path_of(address)[0]}"
    if kind is SourceKind.STEAM:
        return f"Steam {query_of(address, 'appid')}".strip()
    return site_of(address) + urlsplit(address).path.rstrip("/") if site_of(address) else address


def address_or_file(typed: str) -> str:
    """For the command line, where a source may also be a saved file."""
    with suppress(OSError):  # a long URL is too long for a file name
        if Path(typed).exists():
            return str(Path(typed).absolute())
    if _FILE_NAME.fullmatch(typed):
        raise WartaError(msg("Could not open {path}. Check the path.", path=typed))
    return source_address(typed)

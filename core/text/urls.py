"""Web addresses: which may be followed, and when two of them name one page."""

import re
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

_TRACKING = re.compile(
    r"utm_.*|at_(medium|campaign|link.*)|mc_[ce]id|[fg]b?clid|msclkid|igshid|ftag|cmpid|ncid|xtor"
    r"|ref_src|ref_url|snr|taid|guccounter|amp",
    re.IGNORECASE,
)
# Nearly every address is this plain, and a fetch looks at thousands.
_PLAIN = re.compile(r"https?://([a-z0-9.-]+)(?:/|\Z)")
_SITE_PREFIX = re.compile(r"^(www|m|mobile|amp)\.(?=.+\.)")
_SAME_SITE = {"twitter.com": "x.com", "old.reddit.com": "reddit.com"}
_VIDEO_PATH = re.compile(r"(?:youtu\.be|youtube\.com/(?:shorts|live|embed))/([\w-]+)$")
_X_POST_PATH = re.compile(r"x\.com/(?:\w+|i/web)/status/(\d+)")


def web_url(url: str, base: str = "") -> str | None:
    """`url` made absolute against `base`, or None unless that is an http(s) address."""
    url = url.strip()
    if not url or _PLAIN.match(url):
        return url or None
    try:
        url = urljoin(base, url) if not url.startswith(("https://", "http://")) else url
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname else None


def host_of(url: str) -> str:
    """The lower-case host without its port, or "" where there is none."""
    if plain := _PLAIN.match(url):
        return plain[1].rstrip(".")
    try:
        return (urlsplit(url.strip()).hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


@lru_cache(maxsize=1024)
def site_of(url: str) -> str:
    """The host as people say it, without "www." or "m."."""
    site = _SITE_PREFIX.sub("", host_of(url))
    return _SAME_SITE.get(site, site)


def canonical_url(url: str) -> str:
    """One spelling for all the ways to write a page's address. For comparing, not for fetching."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    except ValueError:
        return url
    if parts.scheme not in ("http", "https") or not (site := site_of(url)):
        return url
    page = (f"[{site}]" if ":" in site else site) + port + parts.path.rstrip("/")
    query = sorted(
        pair
        for pair in parse_qsl(parts.query, keep_blank_values=True, errors="backslashreplace")
        if not _TRACKING.fullmatch(pair[0])
    )
    if video := _VIDEO_PATH.match(page):
        page, query = "youtube.com/watch", [("v", video[1])]
    elif page == "youtube.com/watch":
        query = [pair for pair in query if pair[0] == "v"]
    elif post := _X_POST_PATH.match(page):
        page, query = f"x.com/i/status/{post[1]}", []
    # Only a fragment that a script routes on names another page.
    route = f"#{parts.fragment}" if parts.fragment.startswith(("!", "/")) else ""
    return f"https://{page}{'?' if query else ''}{urlencode(query)}{route}"


def is_video(url: str) -> bool:
    return canonical_url(url).startswith("https://youtube.com/watch?")

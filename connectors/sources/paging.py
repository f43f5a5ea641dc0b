"""Finds the other pages of an article that a site has split up."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urldefrag, urlsplit

from connectors.sources.markup import Element, base_of, remove, text_of
from core.text.urls import canonical_url, site_of, web_url

_WORD = "page|paged|pg|halaman|hal|laman"
_PARAMETER = re.compile(rf"(?:{_WORD})(?:[-_]?(?:no|num|number))?", re.IGNORECASE)
_ALL_PARAMETER = re.compile(r"single(?:page)?|show_?all|all(?:pages)?|full", re.IGNORECASE)
_PATH_NUMBER = re.compile(rf"(?:/(?:(?:{_WORD})[-/]?)?|[-_](?:{_WORD})[-_]?)(\d\d?|all)")
_NEXT_PAGE = re.compile(
    rf"\W*(?:next page|continued? on\b.*page|(?:{_WORD}) (?:selanjutnya|berikutnya)"
    r"|(?:lanjut|bersambung) ke halaman)\b.{0,60}",
    re.IGNORECASE,
)
_NEXT = re.compile(r"\W*(?:next|selanjutnya|berikutnya|lanjut)\W*|[»›>→]+", re.IGNORECASE)
_BACK = re.compile(
    rf"\W*(?:(?:{_WORD}) )?(?:1|first|prev(?:ious)?(?: page)?|sebelumnya)\W*", re.IGNORECASE
)
_NUMBER = re.compile(rf"(?:(?:{_WORD}) )?(\d\d?)", re.IGNORECASE)
_ALL = re.compile(
    r"(?:(?:show|view|read|see) )?(?:all(?: pages)?|(?:as |on )?(?:a )?(?:single|one) page)"
    r"|(?:(?:tampilkan|lihat|baca) )?semua(?: halaman)?",
    re.IGNORECASE,
)
_PAGER = re.compile(
    rf"(?:\W|\d|\b(?:{_WORD}|pages|of|dari|next|prev|previous|selanjutnya|berikutnya|sebelumnya"
    r"|show|view|all|single|tampilkan|lihat|semua|first|last)\b)+",
    re.IGNORECASE,
)
_IN_TITLE = re.compile(rf"\W+(?:{_WORD}) (?:\d+|all)(?: (?:of|dari) \d+)?\b\)?", re.IGNORECASE)


@dataclass(frozen=True)
class PageLink:
    url: str
    # Its address says that it is this article. Any other may be the next story, as
    # /dragons-dogma-2 is after /dragons-dogma, so its headline must be compared.
    is_sure: bool


@dataclass
class Pager:
    earlier: str | None = None
    next: PageLink | None = None
    all: str | None = None
    elements: list[Element] = field(default_factory=list)


def without_page_number(title: str) -> str:
    return _IN_TITLE.sub("", title)


def pager_of(page: Element, url: str, first_url: str, number: int) -> Pager:
    """`page` came from `url`, and is page `number` of the article that starts at `first_url`."""
    pager, unsure, base = Pager(), [], base_of(page, url)
    for element in page.xpath("//a[@href] | //link[@rel='next' or @rel='prev'][@href]"):
        link = urldefrag(web_url(element.get("href"), base) or "").url
        if not link or site_of(link) != site_of(url):
            continue
        label, leads_to = text_of(element), _page_number(link, first_url)
        numbered = _NUMBER.fullmatch(label)
        if leads_to == str(number + 1):
            pager.next = PageLink(link, is_sure=True)
        elif leads_to == "all" or (_ALL.fullmatch(label) and _is_alike(link, first_url, "all")):
            pager.all = link
        elif (_BACK.fullmatch(label) or element.get("rel") == "prev") and _is_later_page(url, link):
            pager.earlier = link
        elif canonical_url(link) in (canonical_url(url), canonical_url(first_url)):
            if not _PAGER.fullmatch(label):
                continue
        elif _NEXT_PAGE.fullmatch(label) or (
            _is_alike(link, first_url)
            and (
                "next" in element.get("rel", "").split()
                or _NEXT.fullmatch(label)
                or (numbered and int(numbered[1]) == number + 1)
            )
        ):
            unsure.append(PageLink(link, is_sure=False))
        elif not (leads_to and numbered):
            continue
        pager.elements.append(element)
    pager.next = pager.next or next(iter(unsure), None)
    return pager


def remove_pager(pager: Pager) -> None:
    for link in pager.elements:
        around = [each for each in link.iterancestors() if _PAGER.fullmatch(text_of(each)[:300])]
        remove(around[-1] if around else link)


def _is_later_page(url: str, first_url: str) -> bool:
    return _page_number(url, first_url) not in (None, "1", "all")


def _page_number(url: str, first_url: str) -> str | None:
    """What `url` adds to the first page's address, if that is just a page's number or "all"."""
    (path, query, number), (first_path, first_query, _) = _parts(url), _parts(first_url)
    first_path = first_path.removesuffix("/1") if "/page/" in first_path else first_path
    if query != first_query or not path.startswith(first_path):
        return None
    if path == first_path:
        return number
    added = _PATH_NUMBER.fullmatch(path.removeprefix(first_path))
    return added[1] if added else None


def _parts(url: str) -> tuple[str, list[tuple[str, str]], str | None]:
    parts, query, number = urlsplit(canonical_url(url)), [], None
    for name, value in parse_qsl(parts.query, keep_blank_values=True):
        if _ALL_PARAMETER.fullmatch(name) or value.lower() == "all":
            number = "all"
        elif _PARAMETER.fullmatch(name):
            number = value
        else:
            query.append((name, value))
    return re.sub(r"\.(?:html?|php|aspx?)$", "", parts.path), query, number


def _is_alike(url: str, first_url: str, word: str = "p") -> bool:
    """Whether the two differ in nothing but numbers and a word for pages."""
    noise = re.compile(rf"\b(?:{_WORD}|part|bagian|{word})(?![a-z])|[\W\d_]")
    one, other = canonical_url(url), canonical_url(first_url)
    return one != other and noise.sub("", one) == noise.sub("", other)

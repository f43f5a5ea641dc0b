"""What settles a pair of reports, however alike they read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from core.contracts.base import Status
from core.facts.status import status_of
from core.stories.kind import is_review, is_routine, kind_of
from core.stories.news_item import NewsItem

# A page that more items than this point at is a shop, a hub or a footer.
MOST_CITATIONS = 12
REPRINT_TERMS = 8
# Every story about a game links these.
_ABOUT_A_GAME = re.compile(r"//store\.(?!.*/news/)|wikipedia\.org/|/(?:dp|games?|tags?)/[^/]+$")


def are_unrelated(a: NewsItem, b: NewsItem) -> bool:
    return (
        a.raw.sample != b.raw.sample
        or is_routine(a.title)
        or is_routine(b.title)
        or _numbers_differ(a, b)
        or _reviews_beside_news(a, b)
        or _reviews_beside_news(b, a)
    )


def share_only_names(a: NewsItem, b: NewsItem) -> bool:
    return a.terms.keys() & b.terms.keys() <= a.words.names | b.words.names


def may_be_rewrite(a: NewsItem, b: NewsItem) -> bool:
    """Across languages only the names survive, so such a pair always scores low."""
    return a.words.indonesian != b.words.indonesian and bool(a.words.names & b.words.names)


def one_denies(a: NewsItem, b: NewsItem) -> bool:
    """A denial is a story of its own, though it repeats every word of the claim."""
    if (a.status is Status.DENIED) == (b.status is Status.DENIED):
        return False
    return Status.DENIED in (status_of(a.title), status_of(b.title))


def is_reprint(a: NewsItem, b: NewsItem) -> bool:
    """One outlet's text again: under a new headline, or as a stub beside the full post."""
    if a.outlet != b.outlet:
        return False
    headings = set(a.words.title), set(b.words.title)
    if headings[0] == headings[1]:
        # Steam gives every routine patch of a game the same headline.
        return bool(headings[0]) and (abs(a.at - b.at).days < 1 or a.lede == b.lede)
    # Without words in common above it, the same text is only the outlet's standing blurb.
    alike = len(headings[0] & headings[1]) / (min(map(len, headings)) or 1)
    return (
        a.words.lede == b.words.lede
        and len(a.words.lede) >= REPRINT_TERMS
        and (alike >= 0.5 or all(len(heading & set(a.words.lede)) >= 2 for heading in headings))
    )


def linked(reports: Sequence[NewsItem]) -> Iterator[tuple[NewsItem, NewsItem, bool]]:
    """Pairs joined by a link, and whether that link alone proves them one story."""
    pages: defaultdict[str, list[NewsItem]] = defaultdict(list)
    for report in reports:
        for page in sorted({report.address, *report.links} - {""}):
            pages[page].append(report)
    for page, citing in pages.items():
        if len(citing) > MOST_CITATIONS:
            continue
        for a, b in combinations(citing, 2):
            pointers = [report for report in (a, b) if report.address != page]
            if not pointers:
                # A change log keeps all its entries on one page.
                yield a, b, a.raw.url != b.raw.url and "#" not in a.raw.url + b.raw.url
            elif a.outlet != b.outlet:
                # A rewrite in another language has little else to be known by, and a post with
                # no text of its own is only a way to the page. Articles also cite old news.
                rewrite = a.words.indonesian != b.words.indonesian
                bare = len(pointers) == 1 and len(pointers[0].links) == 1 and not pointers[0].lede
                proof = bare or (rewrite and bool(a.terms.keys() & b.terms.keys()))
                if proof or not _ABOUT_A_GAME.search(page):
                    yield a, b, proof


def _numbers_differ(a: NewsItem, b: NewsItem) -> bool:
    """Versions 6.1 and 6.2, or seasons 2 and 3, unless each report speaks of both."""
    for anchor in a.words.numbered.keys() & b.words.numbered.keys():
        ours, theirs = a.words.numbered[anchor], b.words.numbered[anchor]
        if not ours & theirs and not (ours <= b.terms.keys() and theirs <= a.terms.keys()):
            return True
    return False


def _reviews_beside_news(review: NewsItem, other: NewsItem) -> bool:
    assert other.kinds is not None
    return is_review(review.title) and "review" not in other.terms and kind_of(other.kinds).is_newsy

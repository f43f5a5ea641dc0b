"""Whether a story is a list, a patch or a result, which slides tell better than one card does."""

import re
from itertools import pairwise

from core.builtin_writer.promises import Listing, find_listing, tells_a_result
from core.contracts.research import Article
from core.contracts.slides import Shape
from core.slides.sections import lines_of, sections_of
from core.text.sentences import split_sentences

_PATCH = re.compile(
    r"(?i)\b(?:patch|hotfix|changelog|(?:release|update) notes|nerfs?|buffs?|balance changes"
    r"|update[sd]?|pembaruan|v?\d+\.\d+)\b"
)
_CHANGED_FIGURE = re.compile(
    r"(?i)\bfrom \S*\d[^.]{0,30} to \S*\d|\b(?:up|down) from \S*\d"
    r"|\d[^.]{0,20} (?:instead of|rather than) "
    r"|\bdari \S*\d[^.]{0,30} (?:menjadi|jadi|ke) \S*\d"
)
_OF_A_GAME = re.compile(r"(?i)\b(?:patch|hotfix|nerf\w*|buff\w*)\b")
_BUSINESS = re.compile(r"[$€£]|\bRp|\b(?:million|billion|juta|miliar)\b")
_DEALS = re.compile(r"(?i)\b(?:deals|sale|discounts|diskon|promo)\b")
_PRICE = re.compile(r"\w.* (?:US)?(?:[$€£]|Rp ?)\d")
_COUPON = re.compile(r"(?i)\b(?:code|coupon|voucher|kode|kupon)\b")
_FEWEST_CHANGES = _FEWEST_OFFERS = 3
_LONG_OPENING = 1200  # characters


def shape_of(article: Article) -> Shape | None:
    """The headline must promise it, and the text must hold it."""
    title, text = article.title, article.text
    if _PATCH.search(title) and (sections_of(text) or changes_in(text)):
        return "patch"
    if listing_of(article) or offers_in(article):
        return "list"
    return "result" if tells_a_result(title, text) else None


def listing_of(article: Article) -> Listing | None:
    """A list far down an article is an aside, and not what its headline promises."""
    listing = find_listing(article.title, article.text)
    is_early = listing and len(listing.introduction) <= max(len(article.text) / 3, _LONG_OPENING)
    return listing if is_early else None


def offers_in(article: Article) -> list[str]:
    """Of an article about deals, the lines that name a price which needs no coupon."""
    lines = lines_of(article.text) if _DEALS.search(article.title) else []
    places = [
        place
        for place, line in enumerate(lines)
        if _PRICE.match(line) and not (line.endswith(tuple(".!?:")) or _COUPON.search(line))
    ]
    found = [
        lines[place]
        for place, end in pairwise([*places, len(lines)])
        if not any(map(_COUPON.search, lines[place:end]))
    ]
    return list(dict.fromkeys(found)) if len(found) >= _FEWEST_OFFERS else []


def changes_in(text: str) -> list[str]:
    """Of a patch in running text, the sentences that give a figure before and after."""
    found = [
        s for s in split_sentences(text) if _CHANGED_FIGURE.search(s) and not _BUSINESS.search(s)
    ]
    return found if len(found) >= _FEWEST_CHANGES and _OF_A_GAME.search(text) else []

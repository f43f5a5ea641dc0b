"""Finds a date, price or count in a later report that may take the place of a story's own."""

import re
from collections.abc import Iterator
from decimal import Decimal

from core.facts.amounts import Amount
from core.facts.dates import Day
from core.facts.reading import Sentence
from core.facts.words import Mention
from core.stories.telling import Telling, is_negated, signs

ROUNDING = Decimal("0.06")  # headlines write $29.99 as $30, and 1.96 million as 2 million
FURTHEST_PRICE = 3  # times ours. Any other sum is the cost of something else
LEAST_COUNT = 10

# A figure that is said of one of these is compared only with another that is.
_OCCASIONS = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "trial": r"betas?|alpha|demo|\w*tests?|trial|uji coba|cbt|obt",
        "order": r"pre-?(?:order|regist|load)\w*|pra-?(?:pesan|regist|unduh)\w*|ti[ck]+ets?",
        "early": r"early access|akses awal",
        "show": r"showcase|\w*stream|trailer|direct|siaran",
        "extra": r"dlc|expansion|ekspansi|pass|bundle|bundel|soundtrack|upgrade",
        "edition": r"deluxe|ultimate|collector\w*|kolektor|premium|physical|fisik",
        "sale": r"discount\w*|diskon|sale|promo",
    }.items()
}
_MOVES = signs(r"""
    now(?= (?:\w+ ){0,3}(?:on|in|for|at|to)\b| costs?); instead; rather than; mov(?:es?|ed|ing)
    originally; previously; revis\w+; correct\w+; (?:up|down) from; new (?:\w+ )?(?:date|price)
    resched\w+; kini; (?:men)?jadi; semula; sebelumnya; \w*geser; \w*ubah; \w*maju(?:kan)?; mundur
    naik; turun
""")
_LOOKS_BACK = re.compile(r"\b(?:since|last|back in|\w+ed (?:in|on)|sejak) $", re.IGNORECASE)

Figure = Day | Amount


def changed_figure(ours: Telling, later: Telling) -> Sentence | None:
    """A figure that only adds to ours is no change, so ours must be gone or said to have moved."""
    stated = [(sentence, *each) for sentence in later.lead for each in _figures(sentence)]
    if not stated:
        return None
    known = [figure for sentence in ours.whole for _, figure in _figures(sentence)]
    theirs = [figure for sentence in later.whole for _, figure in _figures(sentence)]
    leading = [(sentence, *each) for sentence in ours.lead for each in _figures(sentence)]
    for sentence, topic, figure in stated:
        if is_negated(sentence, figure) or any(_agree(figure, old) for old in known):
            continue
        moves = _MOVES.search(sentence.prose)
        rivals = [
            old
            for where, its, old in leading
            if its == topic and _comparable(figure, old)
            # Articles are full of figures. Only the news itself puts one in a headline.
            if moves or (_is_news(ours, where, old) and _is_news(later, sentence, figure))
        ]
        if isinstance(figure, Day) and not _is_ahead(figure, later):
            continue
        repeated = any(_agree(old, new) for old in rivals for new in theirs)
        beside = any(_agree(old, new) for old in rivals for _, new in _figures(sentence))
        if rivals and (not repeated or (moves and (sentence.headline or beside))):
            return sentence
    return None


def _is_news(telling: Telling, sentence: Sentence, figure: Figure) -> bool:
    """In a headline, or a date or price in the sentence that spells the headline out."""
    if sentence.headline or (isinstance(figure, Amount) and not figure.currency):
        return sentence.headline
    return any(text.body[:1] == (sentence,) for text in telling.texts)


def _is_ahead(day: Day, later: Telling) -> bool:
    return not day.year or day.year >= later.reports[0].at.year


def repeats_our_date(ours: Telling, later: Telling) -> bool:
    """Whether it leads with a day of ours, and with no other."""
    known = [day for sentence in ours.lead for day in sentence.figures.days if day.month]
    days = [day for sentence in later.headlines for day in sentence.figures.days if day.month]
    return bool(days) and all(any(_agree(day, old) for old in known) for day in days)


def _figures(sentence: Sentence) -> Iterator[tuple[tuple[str, str], Figure]]:
    """Each with its topic: what it measures, and of what."""
    for day in sentence.figures.days:
        after = sentence.prose[day.end :]
        past = _LOOKS_BACK.search(sentence.prose, 0, day.start) or after.startswith(" lalu")
        if day.month and not past:
            yield ("day", _occasion(sentence, day)), day
    for amount in sentence.figures.amounts:
        if isinstance(amount.value, str) or amount.figurative or amount.ordinal:
            continue
        if amount.currency:
            yield (amount.currency, _occasion(sentence, amount)), amount
        elif amount.value >= LEAST_COUNT and (counted := amount.unit or _counted(sentence, amount)):
            yield (counted, ""), amount


def _counted(sentence: Sentence, amount: Amount) -> str:
    following = (term for term in sentence.terms if term.start == amount.end + 1)
    return "" if amount.labels and not sentence.title_case else next((t.key for t in following), "")


def _occasion(sentence: Sentence, figure: Mention) -> str:
    """The nearest that its own part of the sentence names."""
    cuts = [found.start() for found in re.finditer(r", (?!\d)|; | and | dan ", sentence.prose)]
    clause = next((each for each in sentence.clauses if each.holds(figure)), sentence.whole)
    start = max([clause.start, *(cut for cut in cuts if cut < figure.start)])
    end = min([clause.end, *(cut for cut in cuts if cut >= figure.end)])
    named = [
        (figure.gap_to(Mention(*found.span())), name)
        for name, sign in _OCCASIONS.items()
        for found in sign.finditer(sentence.prose, start, end)
    ]
    return min(named, default=(0, ""))[1]


def _comparable(a: Figure, b: Figure) -> bool:
    if isinstance(a, Amount) and isinstance(b, Amount) and a.currency:
        low, high = sorted((Decimal(a.value), Decimal(b.value)))
        return high <= low * FURTHEST_PRICE
    return True


def _agree(a: Figure, b: Figure) -> bool:
    """A month alone agrees with any day in it, and "over 200" with 230."""
    if isinstance(a, Day) and isinstance(b, Day):
        parts = zip((a.year, a.month, a.day), (b.year, b.month, b.day), strict=True)
        return all(one == other or None in (one, other) for one, other in parts)
    if isinstance(a, Amount) and isinstance(b, Amount) and a.currency == b.currency:
        low, high = sorted((Decimal(a.value), Decimal(b.value)))
        return high - low <= high * ROUNDING * (3 if a.bound or b.bound else 1)
    return False

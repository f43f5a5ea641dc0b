"""A caption's numbers, prices and sequel numbers must be the source's."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from core.checks.claim import Claim, Ruling
from core.checks.conversions import check_conversion
from core.checks.source import Passage
from core.facts.amounts import Amount
from core.facts.hedges import SOFTENERS, Doubt
from core.facts.reading import Sentence
from core.facts.words import Mention, spanning
from core.messages import msg
from core.prices.rupiah import RUPIAH

Stated = list[tuple[Passage, Amount]]

# Where the source's figure may lie, as a share of a caption's rounded one.
_ROUNDING = {
    "about": (0.95, 1.05),
    "nearly": (0.9, 1),
    "under": (0.9, 1),
    "over": (1, 1.15),
    "at least": (1, 1.15),
}
_DASH = re.compile("[-:]")
_TO = re.compile(r" ?[-:/] ?| (?:\w+ )?(?:to|and|or|through|hingga|sampai|dan|atau|lawan) ")
_MOST_COUNTED, _LEAST_MODEL_NUMBER = 12, 100
_LIST_MARK = re.compile(r",? (?:dan|serta|and) |, ")
_SIDE = {"over": 1, "at least": 1, "under": -1, "up to": -1, "nearly": -1}


def check_numbers(claim: Claim) -> Iterator[Ruling]:
    scores = dict(_wrong_scores(claim))
    yield from scores.values()
    for amount in claim.sentence.figures.amounts:
        siblings = [(p, o) for p, o in claim.source.amounts if o.labels & amount.labels]
        is_model = isinstance(amount.value, Decimal) and amount.value >= _LEAST_MODEL_NUMBER
        known = claim.source.amounts if siblings and is_model and not amount.unit else siblings
        if any(o.value == amount.value for _, o in known) or any(s.holds(amount) for s in scores):
            continue
        sequels = [passage for passage, other in siblings if not (other.unit or other.figurative)]
        if sequels and not (amount.unit or amount.scale > 1 or amount.figurative):
            place = _title(claim, amount)
            message = msg("The source has no “{words}”. Check the title.", words=claim.words(place))
            exact = _is_nowhere(claim, amount)
            yield claim.fault(place, "unsupported_title", message, sequels, exact=exact)
        elif ruling := _as_a_quantity(claim, amount):
            yield ruling


def _wrong_scores(claim: Claim) -> Iterator[tuple[Mention, Ruling]]:
    """A score is one fact, whichever side it is told from."""
    for place, score in _pairs(claim.sentence, _DASH):
        stated = [(p, pair) for p in claim.source.prose for _, pair in _pairs(p.sentence, _TO)]
        if stated and all(score != pair for _, pair in stated):
            message = msg("The score “{words}” is not in the source.", words=claim.words(place))
            among = (passage for passage, _ in stated)
            yield place, claim.fault(place, "unsupported_number", message, among, exact=True)


def _pairs(sentence: Sentence, mark: re.Pattern[str]) -> Iterator[tuple[Mention, set[object]]]:
    for first, second in pairwise(sentence.figures.amounts):
        is_range = mark is _DASH and (second.unit or second.currency or second.scale > 1)
        is_word = mark is _DASH and second.spelt  # "dua-duanya", "satu-satunya"
        if mark.fullmatch(sentence.prose, first.end, second.start) and not (is_range or is_word):
            yield spanning(first, second), {first.value, second.value}


def _is_nowhere(claim: Claim, amount: Amount) -> bool:
    """Small numbers and durations are often counted or worked out, which is for a reader."""
    small = isinstance(amount.value, Decimal) and amount.value <= _MOST_COUNTED
    if not amount.currency and (amount.spelt or small or amount.bound or _is_year(amount)):
        return False
    digits = re.sub(r"\D", "", amount.figure.of(claim.sentence.prose))
    written = re.findall(r"\d+", re.sub(r"(?<=\d)[.,] ?(?=\d)", "", claim.source.text))
    values = [other.value for _, other in claim.source.amounts]
    worked_out = amount.measure[1] in ("second", "month") or amount.bound
    return not (worked_out or digits in written or amount.value in values)


def _title(claim: Claim, amount: Amount) -> Mention:
    names = [] if claim.sentence.title_case else claim.sentence.names
    name = next((name for name in names if 0 <= amount.start - name.end <= 1), amount)
    return Mention(name.start, amount.figure.end)


def _as_a_quantity(claim: Claim, amount: Amount) -> Ruling | None:
    if claim.rate and amount.currency == RUPIAH and isinstance(amount.value, Decimal):
        return check_conversion(claim, amount, claim.rate)
    stated = _same(claim, amount)
    if amount.figurative:
        # "Seminggu" is often loose talk. It is wrong only in place of the source's own figure.
        if not (amount.unit and not stated and _rivals(claim, amount)) or amount.value != 1:
            return None
    elif stated:
        return _with_its_bound(claim, amount, stated)
    elif _rounded(claim, amount) or _counted_by_the_writer(claim, amount):
        return None
    return _unsupported(claim, amount)


def _same(claim: Claim, amount: Amount) -> Stated:
    amounts = claim.source.amounts
    if exact := [(p, other) for p, other in amounts if other.measure == amount.measure]:
        counts = [(p, other) for p, other in exact if not _names_a_sequel(other)]
        if counts or amount.labels or amount.ordinal:
            return counts or exact
        # "Patch 2" may be retold as "patch 2", but Persona 3 is no count of three.
        titled = amount.spelt and any(not passage.sentence.title_case for passage, _ in exact)
        return [] if titled or _rivals(claim, amount) else exact
    if amount.unit == "year" and (
        birthdays := [(p, o) for p, o in amounts if o.ordinal and o.value == amount.value]
    ):
        return birthdays
    if amount.currency or _rivals(claim, amount):
        return []
    # One side may leave the unit unsaid, but six months is not six years.
    return [
        (passage, other)
        for passage, other in amounts
        if other.value == amount.value
        and not (amount.unit and (other.unit or other.currency or _names_a_sequel(other)))
    ]


def _names_a_sequel(amount: Amount) -> bool:
    return bool(amount.labels) and not amount.unit and not _is_year(amount)


def _is_year(amount: Amount) -> bool:
    return (
        not amount.measure[1]
        and amount.figure.end - amount.start == 4
        and (isinstance(amount.value, Decimal) and 1950 <= amount.value <= 2100)
    )


def _rivals(claim: Claim, amount: Amount) -> bool:
    """Whether the nearest source sentences hold a figure of this kind that the caption lacks."""
    return any(
        (other.unit, other.currency) == (amount.unit, amount.currency)
        and other.value not in claim.caption.values
        and _is_year(other) == _is_year(amount)
        and (other.unit or not (other.figurative or other.labels))
        and claim.is_near(passage)
        for passage, other in claim.source.amounts
    )


def _rounded(claim: Claim, amount: Amount) -> bool:
    value, kind = amount.measure
    if amount.bound not in _ROUNDING or isinstance(value, str) or not value or _is_year(amount):
        return False
    low, high = _ROUNDING[amount.bound]
    return any(
        isinstance(exact := other.measure[0], Decimal)
        and (other.measure[1] == kind or not (kind and other.measure[1]))
        and other.currency == amount.currency
        and low <= exact / value <= high
        # Rounding drops digits: 22.9 may become 23, but 80 may not become 82.
        and len(value.normalize().as_tuple().digits) < len(exact.normalize().as_tuple().digits)
        for _, other in claim.source.amounts
    )


def _counted_by_the_writer(claim: Claim, amount: Amount) -> bool:
    """A source that lists two things rarely says "two"."""
    if _is_year(amount):
        dates = [day.year for _, day in claim.source.days]
        published = {passage.document.published for passage in claim.source.prose}
        return amount.value in [*dates, *(moment.year for moment in published if moment)]
    plain_two = amount.spelt and amount.value == 2 and not amount.measure[1] and not amount.labels
    return plain_two and not _rivals(claim, amount)


def _may_be_fair(claim: Claim, amount: Amount) -> bool:
    """The writer may have counted, and a whole article may give a figure without its unit."""
    if not claim.source.is_short:
        stated = [o.value for _, o in claim.source.amounts] + [d.day for _, d in claim.source.days]
        return amount.value in stated or (amount.spelt and not amount.unit) or amount.figurative
    items = len(_LIST_MARK.findall(claim.sentence.prose, amount.end)) + 1
    listed = amount.spelt and isinstance(amount.value, Decimal) and amount.value <= items
    return listed and not (amount.unit or amount.labels or amount.ordinal or _rivals(claim, amount))


def _with_its_bound(claim: Claim, amount: Amount, stated: Stated) -> Ruling | None:
    near = any(claim.is_near(passage) for passage, _ in stated) and not _is_year(amount)
    bounds = {other.bound for passage, other in stated if near and not passage.document.given}
    words = claim.words(amount)
    side = _SIDE.get(amount.bound)
    if side and bounds and all(_SIDE.get(bound) == -side for bound in bounds):
        message = msg("The source puts the limit on the other side of {words}.", words=words)
        return claim.fault(amount, "reversed", message, (passage for passage, _ in stated))
    guessing = SOFTENERS[Doubt.POSSIBLE].search(claim.sentence.prose) or any(
        hedge.doubt >= Doubt.POSSIBLE for hedge in claim.sentence.hedges
    )
    limits = {"about", "up to", "nearly"} if claim.source.is_short else {"up to"}
    if bounds and bounds <= limits and not (amount.bound or guessing):
        message = msg(
            "The source gives {words} as an estimate or a limit. Say so too.", words=words
        )
        return claim.fault(amount, "lost_bound", message, (passage for passage, _ in stated))
    return None


def _unsupported(claim: Claim, amount: Amount) -> Ruling:
    words, exact = claim.words(amount), _is_nowhere(claim, amount)
    kind = (amount.unit, bool(amount.currency))
    among = [p for p, other in claim.source.amounts if (other.unit, bool(other.currency)) == kind]
    if _is_year(amount):
        message = msg("The date “{words}” is not in the source.", words=words)
        return claim.fault(amount, "unsupported_date", message)
    if not amount.currency:
        message = msg("The number “{words}” is not in the source.", words=words)
        if _may_be_fair(claim, amount):
            return claim.caution(amount, "unsupported_number", message)
        return claim.fault(amount, "unsupported_number", message, among, exact=exact)
    priced = {other.currency for _, other in claim.source.amounts if other.currency}
    converted = priced and amount.currency not in priced
    if converted and claim.caption.gives_a_rate:
        message = msg("{words} is converted, and Warta cannot check the rate.", words=words)
        return claim.caution(amount, "converted_price", message)
    message = msg("The price “{words}” is not in the source.", words=words)
    return claim.fault(amount, "unsupported_price", message, among, exact=exact)

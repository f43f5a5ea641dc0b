"""Writes a source's times, dates, numbers and prices as a caption should."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal
from itertools import groupby

from core.contracts.base import Language
from core.facts.amounts import IN_INDONESIAN, Amount
from core.facts.clocks import EACH_CLOCK_SETTING, Clock, without_repeats
from core.facts.dates import DAYS_AHEAD, MONTHS, RELATIVE_DAY, SEASONS, WEEKDAYS, Day
from core.facts.reading import Sentence, read
from core.facts.words import Mention, spanning

SCALE_WORDS: dict[Language, dict[int, str]] = {
    "id": {10**3: "ribu", 10**6: "juta", 10**9: "miliar", 10**12: "triliun"},
    "en": {10**3: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"},
}
_OTHER_DAY: dict[Language, dict[int, str]] = {
    "id": {1: " (keesokan harinya)", -1: " (sehari sebelumnya)"},
    "en": {1: " (the next day)", -1: " (the day before)"},
}
_COUNTED = ("copies", "players", "wishlists", "downloads")


def localise(
    text: str, *, language: Language, zone: tzinfo, published: datetime | None
) -> dict[str, str]:
    """The source's words for each value, and ours, in the order of the text.

    A date moves to `zone` only where it has a time and a zone.
    """
    return {
        words.of(sentence.text): value
        for sentence in read(text)
        for words, value in sorted(
            _values(sentence, language, zone, published), key=lambda found: found[0].start
        )
    }


def _values(
    sentence: Sentence, language: Language, zone: tzinfo, published: datetime | None
) -> Iterator[tuple[Mention, str]]:
    figures = sentence.figures
    converted = []
    for clock in without_repeats(figures.clocks):
        if value := _moment(clock, sentence.text, language, zone, published):
            converted.append(clock.day)
            yield spanning(clock, clock.day or clock), value
    for _, same_place in groupby(figures.days, key=lambda day: day.start):
        day, *rest = same_place
        if {day, *rest}.isdisjoint(converted) and (value := _day(day, language, *rest)):
            yield day, value
    for amount in figures.amounts:
        if _worth_stating(amount, sentence.text):
            shown = amount if amount.currency or amount.unit == "%" else amount.figure
            yield shown, _amount(amount, language)


def _moment(
    clock: Clock, sentence: str, language: Language, zone: tzinfo, published: datetime | None
) -> str | None:
    if not clock.zone:
        return None
    today = published.astimezone(clock.zone).date() if published else None
    stated = clock.day
    day = stated.near(today) if stated else None
    if not stated and today and (relative := RELATIVE_DAY.search(sentence)):
        day = today + timedelta(DAYS_AHEAD[relative[0].lower()])
    anchors = [day] if day else _anchors(stated, today)
    moments = [(anchor, clock.on(anchor, zone).astimezone(zone)) for anchor in anchors]
    if len({moment.time() for _, moment in moments}) != 1:
        return None  # daylight saving decides, and nothing says which applies
    anchor, moment = moments[0]
    shift = (moment.date() - anchor).days
    time = _time(moment, language)
    if day or (stated and stated.day):
        year = moment.year if stated and stated.year else None
        written = _day(Day(0, 0, year, moment.month, moment.day), language)
    elif stated and stated.weekday is not None:
        written = WEEKDAYS[language][(stated.weekday + shift) % 7]
    elif abs(shift) > 1:
        return None
    else:
        return ("pukul " if language == "id" else "") + time + _OTHER_DAY[language].get(shift, "")
    return f"{written} pukul {time}" if language == "id" else f"{written} at {time}"


def _anchors(stated: Day | None, today: date | None) -> list[date]:
    if stated and stated.day:
        return stated.in_any_year()
    return [today] if today else list(EACH_CLOCK_SETTING)


def _time(moment: datetime, language: Language) -> str:
    name = re.sub(r"^(?=[+-])", "UTC", moment.tzname() or "UTC")
    return f"{moment:%H.%M} {name}" if language == "id" else f"{moment:%H:%M} {name}"


def _day(day: Day, language: Language, until: Day | None = None) -> str | None:
    months = MONTHS[language]
    if day.season and language == "id":
        first, last = months[day.season - 1], months[(day.season + 1) % 12]
        return f"{SEASONS[day.season]} (sekitar {first}–{last})"
    if not day.month:
        return None
    month = months[day.month - 1]
    days = f"{day.day}–{until.day}" if until else day.day
    if language == "en" and days:
        return f"{month} {days}, {day.year}" if day.year else f"{month} {days}"
    return " ".join(str(part) for part in (days, month, day.year) if part)


def _worth_stating(amount: Amount, sentence: str) -> bool:
    """Prices, shares and large counts. Names, years and measures stay in the source's words."""
    if isinstance(amount.value, str) or amount.figurative or amount.ordinal:
        return False
    figure, counts = amount.figure.of(sentence), amount.unit in _COUNTED
    lettered = re.search(r"\d[kmbKMB]$", figure)
    sure = counts and not amount.labels if lettered else counts or not amount.unit
    large = amount.value >= 1000 and not figure.isdigit()
    return bool(amount.currency) or amount.unit == "%" or (large and sure)


def _amount(amount: Amount, language: Language) -> str:
    value = Decimal(amount.value)
    scales = [size for size in SCALE_WORDS[language] if 10**6 <= size <= value]
    scale = amount.scale if amount.scale > 1 or not amount.spelt else max(scales, default=1)
    value = (value / scale).normalize()
    cents = amount.currency and scale == 1 and value != value.to_integral()
    digits = f"{value:,.2f}" if cents else f"{value:,f}"
    bound = amount.bound
    if language == "id":
        digits, bound = digits.translate(str.maketrans(",.", ".,")), IN_INDONESIAN.get(bound, "")
    number = f"{amount.currency}{digits}{'%' if amount.unit == '%' else ''}"
    return " ".join(filter(None, (bound, number, SCALE_WORDS[language].get(scale))))

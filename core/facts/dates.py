"""Dates, whole or in part: "February 11, 2027", "21-23 Agustus", "Friday", "this fall"."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from core.contracts.base import Language
from core.facts.words import Mention, any_of, blank

MONTHS: dict[Language, list[str]] = {
    "en": "January February March April May June July August September October November"  # noqa: SIM905
    " December".split(),
    "id": "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November"  # noqa: SIM905
    " Desember".split(),
}
WEEKDAYS: dict[Language, list[str]] = {
    "en": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    "id": ["Senin", "Selasa", "Rabu", "Kamis", "Jumat", "Sabtu", "Minggu"],
}
# By the first of its three months in the north, where the publishers are.
SEASONS = {3: "musim semi", 6: "musim panas", 9: "musim gugur", 12: "musim dingin"}
DAYS_AHEAD = {"today": 0, "tonight": 0, "hari ini": 0, "tomorrow": 1, "besok": 1}
RELATIVE_DAY = re.compile(rf"\b(?:{any_of(DAYS_AHEAD)})\b", re.IGNORECASE | re.ASCII)

_MONTH = {name.lower(): n for names in MONTHS.values() for n, name in enumerate(names, 1)}
_SHORT = {name[:3]: n for name, n in _MONTH.items()} | {"sept": 9, "agt": 8, "agst": 8}
MONTH_NUMBERS = _MONTH | _SHORT | {"peb": 2, "pebruari": 2, "ags": 8, "nop": 11, "nopember": 11}
_WEEKDAY = {name.lower(): n for names in WEEKDAYS.values() for n, name in enumerate(names)}
_SEASON = {"spring": 3, "summer": 6, "fall": 9, "autumn": 9, "winter": 12} | {
    name: month for month, name in SEASONS.items()
}

_M = (
    rf"(?P<month>(?!(?-i:may|march)\b)(?:{any_of(_MONTH)})\b"
    rf"|(?-i:(?=[A-Z]))(?:{any_of(_SHORT)})\b)"
)
_D = r"(?:3[01]|[12][0-9]|0?[1-9])"
_NTH = r"(?:st|nd|rd|th)?\b"
_TO = r"(?: ?- ?| (?:to|and|through|until|hingga|sampai|dan) )"
_Y = r"(?P<year>(?:19|20)[0-9]{2})\b"
_W = rf"(?:(?P<weekday>{any_of(_WEEKDAY)}),? (?:the |tanggal )?)?"
_NO_COUNT = r"(?![.,:][0-9]|%| ?[ap]\.?m\b| (?:million|billion|juta|ribu|players|pemain))"
_LEAD = "in|this|next|last|by|until|for|since|from|late|early|of|mid|coming"
_FORMS = [
    re.compile(rf"(?<![\w$£€])(?<![0-9][.,:]){form}", re.IGNORECASE | re.ASCII)
    for form in (
        rf"{_Y}-(?P<month>1[0-2]|0[1-9])-(?P<day>{_D})\b",
        rf"(?P<day>{_D})/(?P<month>{_D})/{_Y}",
        rf"{_W}{_M}\.? (?:the )?(?P<day>{_D}){_NTH}{_NO_COUNT}"
        rf"(?:{_TO}(?P<last>{_D}){_NTH}{_NO_COUNT})?(?:,? {_Y})?",
        rf"{_W}(?P<day>{_D}){_NTH}(?:{_TO}(?P<last>{_D}){_NTH})? (?:of )?{_M}(?:,? {_Y})?",
        rf"{_M}(?:,| of)? {_Y}",
        rf"(?P<month>{any_of(set(_MONTH) - {'may', 'march'})})\b",
        rf"(?:{_LEAD})[ -](?P<at>(?P<month>(?-i:May|March)))\b",
        # Minggu is also "week".
        r"(?!(?-i:minggu)|minggu (?:ini|depan|lalu)|^minggu (?!pagi|siang|sore|malam)[a-z])"
        rf"(?P<weekday>{any_of(_WEEKDAY)})\b",
        rf"(?:(?:{_LEAD})[ -](?:the )?|(?=\w+ 20[0-9][0-9]|musim))"
        rf"(?P<at>(?P<season>{any_of(_SEASON)}))\b(?! (?-i:[A-Z])| of [a-z]|-[a-z]| damage)",
    )
]
_HINT = re.compile(rf"[0-9][-/][0-9]|\b(?:{any_of([*_SHORT, *_WEEKDAY, *_SEASON])})")


@dataclass(frozen=True)
class Day(Mention):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    season: int | None = None

    def in_year(self, year: int) -> date | None:
        with suppress(ValueError):
            return date(year, self.month or 0, self.day or 0)
        return None

    def in_any_year(self) -> list[date]:
        """This day in years that between them put it on either side of any clock change."""
        return list(filter(None, map(self.in_year, range(2021, 2028))))

    def near(self, today: date | None) -> date | None:
        """The calendar date. A missing year is the one that puts it nearest to `today`."""
        if self.year or not today:
            return self.in_year(self.year or 0)
        dates = filter(None, (self.in_year(today.year + step) for step in (-1, 0, 1)))
        # News looks ahead more often than back.
        return min(dates, key=lambda day: abs((day - today).days - 60), default=None)


def find_days(text: str, language: Language) -> list[Day]:
    """A range gives two days with the same place."""
    days: list[Day] = []
    if not _HINT.search(text.lower()):
        return days
    for form in _FORMS:
        found = [day for match in form.finditer(text) for day in _days(match, language)]
        text = blank(text, found)
        days += found
    return sorted(days, key=lambda day: day.start)


def _days(found: re.Match[str], language: Language) -> list[Day]:
    part = {name: words.lower() for name, words in found.groupdict().items() if words}
    name = part.get("month", "")
    month = int(name) if name.isdigit() else MONTH_NUMBERS.get(name)
    day = int(part.get("day", 0)) or None
    if "/" in found[0] and day and month and (month > 12 or (language == "en" and day <= 12)):
        day, month = month, day
    if month and month > 12:
        return []
    first = Day(
        *found.span("at" if "at" in part else 0),
        year=int(part.get("year", 0)) or None,
        month=month,
        day=day,
        weekday=_WEEKDAY.get(part.get("weekday", "")),
        season=_SEASON.get(part.get("season", "")),
    )
    if "last" in part and day and int(part["last"]) > day:
        return [first, replace(first, day=int(part["last"]), weekday=None)]
    if "last" in part and found.start("month") > found.start("last"):  # "Diablo 4 - 3 Mei"
        return [replace(first, start=found.start("last"), day=int(part["last"]))]
    return [first]

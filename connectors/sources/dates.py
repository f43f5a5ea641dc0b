"""Publication times as feeds write them. An unclear one is None, never a guess."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from email.utils import parsedate_to_datetime

from dateutil.parser import parser, parserinfo

from core.facts.dates import MONTH_NUMBERS, MONTHS, WEEKDAYS
from core.facts.zones import ZONES

WIB = ZONES["WIB"]

_ENGLISH_MONTHS = "|".join(name[:3].upper() for name in MONTHS["en"])
_ZONES = ZONES | {"UT": UTC, "WET": UTC, "WEST": ZONES["BST"]}
_RFC_822 = re.compile(rf"\w+, \d+ (?:{_ENGLISH_MONTHS}) \d{{4}} [\d:]+ (?:GMT|\+\d{{4}}|-0[1-9]00)")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)")
# What misleads dateutil: a weekday in another language, the dot of "P.M.", the "GMT" of "GMT+7"
# (which it takes as POSIX does, for seven hours behind), and the Indonesian "10.00".
_NOISE = re.compile(r"^[^\d,]+, |(?<=[AP])\.(?=M\b)|(?:GMT|UTC) ?(?=[+-]\d)")
_DOTTED_TIME = re.compile(r"(?<=\d)(\D* \d\d?)\.(\d\d)(?:\.(\d\d))?(?![\d.])")
_EITHER_WAY = re.compile(r"(?<![\d.:/-])0?(1[0-2]|\d)([-/.])(?!0?\1\2)0?(?:1[0-2]|\d)\2\d\d")
# What is left out of a date is taken from this, so one with no year shows as blank.
_BLANK = datetime(1970, 1, 1)  # noqa: DTZ001


class _Words(parserinfo):  # type: ignore[misc]
    JUMP = (*parserinfo.JUMP, "pukul", "|", *WEEKDAYS["id"], *(day[:3] for day in WEEKDAYS["id"]))
    MONTHS = tuple(
        tuple(name for name, number in MONTH_NUMBERS.items() if number == month)
        for month in range(1, 13)
    )


_PARSER = parser(_Words())


def read_date(written: str, local_zone: tzinfo = UTC) -> datetime | None:
    """`local_zone` serves where the text names none."""
    written = " ".join(written[:100].upper().split())
    if written.isdecimal() and len(written) == 10:
        return from_epoch(int(written))
    with suppress(ValueError, KeyError, ArithmeticError):
        # Nearly every feed keeps to its standard, which these two read ten times as fast.
        if _RFC_822.fullmatch(written):
            moment = parsedate_to_datetime(written)
        elif _RFC_3339.fullmatch(written):
            moment = datetime.fromisoformat(written)
        else:
            moment = _in_any_form(written, local_zone)
        # Publishing software writes a blank date as year 1 or as 1970.
        return moment.astimezone(UTC) if moment.year > _BLANK.year else None
    return None


def _in_any_form(written: str, local_zone: tzinfo) -> datetime:
    def zone(name: str | None, offset: int | None) -> tzinfo | int:
        return offset if offset is not None else _ZONES[name] if name else local_zone

    written = _NOISE.sub("", written)
    written = _DOTTED_TIME.sub(lambda time: ":".join(filter(None, time.groups())), written)
    # 05/12/2026 is May in one country and December in the next, and "May 2026" has no day.
    if _EITHER_WAY.search(written) or not re.search(r"\d\D+\d", written):
        return _BLANK
    moment: datetime = _PARSER.parse(written, _BLANK, tzinfos=zone)
    return moment


def from_epoch(seconds: float | None) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds, UTC) if seconds else None
    return None

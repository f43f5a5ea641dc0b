"""Publication times as feeds write them. An unclear one is None, never a guess."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo

from dateutil.parser import parser, parserinfo

from core.facts.dates import MONTH_NUMBERS, WEEKDAYS
from core.facts.zones import ZONES

WIB = ZONES["WIB"]

_ZONES = ZONES | {"UT": UTC, "WET": UTC, "WEST": ZONES["BST"]}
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
    written = _NOISE.sub("", " ".join(written[:100].upper().split()))
    if written.isdecimal() and len(written) == 10:
        return from_epoch(int(written))
    written = _DOTTED_TIME.sub(lambda time: ":".join(filter(None, time.groups())), written)
    # 05/12/2026 is May in one country and December in the next, and "May 2026" has no day.
    if _EITHER_WAY.search(written) or not re.search(r"\d\D+\d", written):
        return None

    def zone(name: str | None, offset: int | None) -> tzinfo | int:
        return offset if offset is not None else _ZONES[name] if name else local_zone

    with suppress(ValueError, KeyError, ArithmeticError):
        moment: datetime = _PARSER.parse(written, _BLANK, tzinfos=zone)
        # Publishing software writes a blank date as year 1 or as 1970.
        return moment.astimezone(UTC) if moment.year > _BLANK.year else None
    return None


def from_epoch(seconds: float | None) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds, UTC) if seconds else None
    return None

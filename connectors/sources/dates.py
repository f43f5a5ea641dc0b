"""Publication times as feeds write them. An unclear one is None, never a guess."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

WIB = timezone(timedelta(hours=7))

_ZONE_HOURS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wib": 7, "wita": 8, "wit": 9,
    "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
    "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3,
    "ict": 7, "sgt": 8, "myt": 8, "pht": 8, "hkt": 8, "awst": 8, "jst": 9, "kst": 9,
    "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}  # fmt: skip
_REGIONS = {"pt": "America/Los_Angeles", "ct": "America/Chicago", "et": "America/New_York"}
# English and Indonesian, by their first three letters.
_MONTHS = {
    "jan": 1, "feb": 2, "peb": 2, "mar": 3, "apr": 4, "may": 5, "mei": 5, "jun": 6, "jul": 7,
    "aug": 8, "agu": 8, "agt": 8, "ags": 8, "sep": 9, "oct": 10, "okt": 10, "nov": 11, "nop": 11,
    "dec": 12, "des": 12,
}  # fmt: skip
_DAY_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"\b(?P<day>\d\d?)(?:st|nd|rd|th)?[ -](?P<month>[a-z]{3,})\.?,?[ -](?P<year>\d{4}|\d\d)\b",
        r"\b(?P<month>[a-z]{3,})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})\b",
        r"\b(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>\d{4})\b",
    )
]
_YEAR_LAST = re.compile(r"([a-z]{3} \d\d?) (\d\d:.+) (\d{4})$")  # as the `date` command writes it
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)?"
    r" ?\(?(?P<zone>[a-z]+)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?"
)


def read_date(written: str, local_zone: tzinfo = UTC) -> datetime | None:
    """`local_zone` serves where the text names none."""
    written = " ".join(written[:100].split())
    with suppress(ValueError, KeyError, OverflowError):
        moment = _from_iso(written) or _from_words(written.lower())
        # Blank dates come out of publishing software as year 1 or as 1970.
        if moment and moment.year > 1970:
            return moment.replace(tzinfo=moment.tzinfo or local_zone).astimezone(UTC)
    return None


def from_epoch(seconds: float | None) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds, UTC) if seconds else None
    return None


def _from_iso(written: str) -> datetime | None:
    if re.fullmatch(r"\d{10}", written):
        return from_epoch(int(written))
    with suppress(ValueError):
        return datetime.fromisoformat(written) if "T" in written else None
    return None


def _from_words(written: str) -> datetime | None:
    written = _YEAR_LAST.sub(r"\1 \3 \2", written)
    found = next(filter(None, (form.search(written) for form in _DAY_FORMS)), None)
    if found is None:
        return None
    if "first" in found.groupdict():
        month, day = sorted((int(found["first"]), int(found["second"])))
        if month != day <= 12:  # 05/12/2026 is May in one country and December in the next
            return None
    else:
        day = int(found["day"])
        month = int(found["month"]) if found["month"].isdigit() else _MONTHS[found["month"][:3]]
    year = int(found["year"])
    if year < 100:
        year += 2000 if year < 70 else 1900
    clock = _CLOCK.search(f"{written[: found.start()]} {written[found.end() :]}")
    if clock is None:
        return datetime(year, month, day, tzinfo=None)  # noqa: DTZ001
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    minute, second = int(clock["minute"]), min(int(clock["second"] or 0), 59)
    return datetime(year, month, day, hour, minute, second, tzinfo=_zone(clock))


def _zone(clock: re.Match[str]) -> tzinfo | None:
    if clock["sign"]:  # "GMT+7" is seven hours ahead, whatever POSIX makes of it
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    if clock["zone"] in _REGIONS:
        return ZoneInfo(_REGIONS[clock["zone"]])
    return timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]])) if clock["zone"] else None

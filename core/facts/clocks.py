"""Times of day, with their zones and the dates they stand beside."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from core.facts.dates import Day
from core.facts.words import Mention, any_of
from core.facts.zones import ZONES

_CLOCK = re.compile(
    r"(?<![\w$£€])(?<![0-9][.,:])(?P<lead>(?:pukul|pkl\.?|(?<![0-9] )jam) )?"
    r"(?:(?P<hour>2[0-4]|[01]?[0-9])(?:(?P<mark>[:.])(?P<minute>[0-5][0-9])(?::[0-5][0-9])?)?"
    r"(?![0-9]|[.,][0-9])"
    r"(?: ?(?P<half>[ap]\.m\b\.?|[ap]m\b|(?:pagi|siang|sore|malam|dini hari)\b))?"
    r"|(?P<named>noon|midday|midnight|tengah malam)\b)"
    r"(?: ?(?P<open>\()?(?:(?:UTC|GMT) ?(?P<offset>[+-](?:1[0-4]|0?[0-9]))"
    r"(?::?(?P<past>[0-5][05]))?"
    rf"|(?P<zone>{any_of(ZONES)}))\b(?(open)\)?))?",
    re.IGNORECASE | re.ASCII,
)
_RANGE = re.compile(r" ?- ?| (?:to|until|and|hingga|sampai|dan) ")
_MAX_GAP = 80
# Winter, summer, and the weeks in which only America has moved its clocks.
EACH_CLOCK_SETTING = (date(2025, 1, 15), date(2025, 7, 15), date(2025, 3, 20))


@dataclass(frozen=True)
class Clock(Mention):
    time: time
    zone: tzinfo | None
    day: Day | None = None
    overnight: bool = False  # it ends a range such as "10 p.m. to 2 a.m.", on the day after `day`

    def on(self, day: date, zone: tzinfo) -> datetime:
        """`zone` serves where the text names none."""
        return datetime.combine(day + timedelta(self.overnight), self.time, self.zone or zone)


def find_clocks(text: str) -> list[Clock]:
    clocks: list[Clock] = []
    later_half = ""
    # Backwards, since "9-11 a.m. PT" states the half and the zone once, at its end.
    for found in reversed(list(_CLOCK.finditer(text))):
        half, zone = (found["half"] or "").lower(), _zone(found)
        opens_range = bool(clocks and _RANGE.fullmatch(text, found.end(), clocks[-1].start))
        if opens_range and not _follows_month(text, found):
            hour = int(found["hour"] or 0) % 12
            half = half or (later_half if hour <= clocks[-1].time.hour % 12 else "")
            zone = zone or clocks[-1].zone
        elif not _is_time(text, found, zone):
            continue
        later_half = half
        clock = Clock(*found.span(), _time(found, half), zone)
        sure_range = opens_range and not found[0].isdigit() and zone == clocks[-1].zone
        if sure_range and clocks[-1].time < clock.time:
            clocks[-1] = replace(clocks[-1], overnight=True)
        clocks.append(clock)
    return clocks[::-1]


def _follows_month(text: str, found: re.Match[str]) -> bool:
    """As the 11 of "February 11 - 6 p.m."."""
    word = text[max(0, found.start() - 12) : found.start()].split()[-1:]
    return found[0].isdigit() and bool(word) and word[0][0].isupper()


def _is_time(text: str, found: re.Match[str], zone: tzinfo | None) -> bool:
    if found["named"]:
        return zone is not None
    if found["lead"]:
        return not text.startswith((" menit", " detik"), found.end())
    if found["half"]:  # but "3 malam" is three nights
        return found["half"].lower() != "malam" or bool(zone or found["minute"])
    if found["minute"]:
        return zone is not None or (found["mark"] == ":" and text.endswith("at ", 0, found.start()))
    return (found["zone"] or "") in ("WIB", "WITA", "WIT", "UTC", "GMT")


def _time(found: re.Match[str], half: str) -> time:
    if found["named"]:
        return time(12 if found["named"].lower() in ("noon", "midday") else 0)
    hour = int(found["hour"])
    if half and hour <= 12:
        late = half.startswith(("p.", "pm", "sore")) or (half == "siang" and hour % 12 < 6)
        hour = hour % 12 + 12 * (late or (half == "malam" and hour % 12 >= 6))
    return time(hour % 24, int(found["minute"] or 0))


def _zone(found: re.Match[str]) -> tzinfo | None:
    if found["offset"]:
        past = int(found["offset"][0] + (found["past"] or "0"))
        return timezone(timedelta(hours=int(found["offset"]), minutes=past))
    return ZONES.get((found["zone"] or "").upper())


def with_days(clocks: list[Clock], days: list[Day]) -> list[Clock]:
    """Gives each time the date or weekday nearest to it."""
    exact = [day for day in days if day.day or day.weekday is not None]
    dated: list[Clock] = []
    for clock in clocks:
        near = [day for day in exact if clock.gap_to(day) <= _MAX_GAP]
        day = min(near, key=clock.gap_to, default=None)
        # An end with a date of its own needs no day added.
        dated.append(replace(clock, day=day, overnight=clock.overnight and day == dated[-1].day))
    return dated


def without_repeats(clocks: list[Clock]) -> list[Clock]:
    """Leaves the first of "6 p.m. PT / 2 a.m. GMT": the date beside them may not fit the rest."""
    kept: list[Clock] = []
    for previous, clock in zip([None, *clocks], clocks, strict=False):
        if not (previous and previous.day == clock.day and _same_moment(previous, clock)):
            kept.append(clock)
    return kept


def _same_moment(first: Clock, second: Clock) -> bool:
    if not first.zone or not second.zone or first.zone == second.zone:
        return False
    return any(
        first.on(day, first.zone).astimezone(second.zone).time() == second.time
        for day in EACH_CLOCK_SETTING
    )

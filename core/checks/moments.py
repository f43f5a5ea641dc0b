"""A caption's dates and times must be the source's, in any zone."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from core.checks.claim import Claim, Ruling
from core.checks.source import Passage
from core.facts.clocks import EACH_CLOCK_SETTING, Clock, without_repeats
from core.facts.dates import Day
from core.facts.words import Mention, spanning
from core.messages import msg

_RELATIVE_MONTHS = {"=this month": 0, "=next month": 1, "=last month": -1}
_RELATIVE_DAYS = {"=today": 0, "=tomorrow": 1}


def check_moments(claim: Claim) -> Iterator[Ruling]:
    figures = claim.sentence.figures
    firsts = without_repeats(figures.clocks)
    settled = set()
    for clock in figures.clocks:
        day = clock.day if clock in firsts else None
        stated = _agreeing(claim, clock, day, any_day=True)
        if day and (not stated or any(other.day for _, other in stated)):
            # The source dates this time, so day and hour are right or wrong together.
            stated = [(p, other) for p, other in _agreeing(claim, clock, day) if other.day]
            settled.add(day)
        place = _with_its_day(clock) if day in settled else clock
        if not stated:
            message = msg(
                "The time “{words}” is not the source's. Check the zone and the day.",
                words=claim.words(place),
            )
            among = (passage for passage, _ in claim.source.clocks)
            # Code is sure of a conversion only between zones that it has read.
            exact = bool(clock.zone) and {bool(c.zone) for _, c in claim.source.clocks} == {True}
            yield claim.fault(place, "unsupported_time", message, among, exact=exact)
    for day in figures.days:
        if day not in settled or (day.year and not _year_is_known(claim, day.year)):
            yield from _check_day(claim, day)


def _with_its_day(clock: Clock) -> Mention:
    day = clock.day
    return spanning(clock, day) if day and clock.gap_to(day) <= len(", pada ") else clock


def _agreeing(
    claim: Claim, clock: Clock, day: Day | None, *, any_day: bool = False
) -> list[tuple[Passage, Clock]]:
    """The source's times that fall at this one."""
    agreeing = []
    for passage, stated in claim.source.clocks:
        if stated.zone:
            moments = [
                m.astimezone(clock.zone or claim.zone) for m in _moments(stated, passage, day)
            ]
            dates = [
                moment.date() - timedelta(clock.overnight)
                for moment in moments
                if moment.time() == clock.time
            ]
            days = [stated.day and _as_day(local, stated.day, passage) for local in dates]
        else:  # with no zone there is nothing to convert
            days = [stated.day] if not clock.zone and clock.time == stated.time else []
        if any(any_day or not day or not theirs or _within(day, theirs) for theirs in days):
            agreeing.append((passage, stated))
    return agreeing


def _moments(stated: Clock, passage: Passage, hint: Day | None) -> Iterator[datetime]:
    """Each moment that a source's time may mean. With a full date there is just one.

    `hint` is the caption's date, which settles daylight saving where the source does not.
    """
    today = _today(passage)
    dates: list[date] = [today] if today else list(EACH_CLOCK_SETTING)
    for day in (hint, stated.day):
        if day and day.day:
            known = day.near(today) or day.in_year(hint.year or 0 if hint else 0)
            dates = [known] if known else day.in_any_year()
    if stated.day and not stated.day.day and stated.day.weekday is not None:
        dates = [day + timedelta((stated.day.weekday - day.weekday() + 3) % 7 - 3) for day in dates]
    if stated.zone:
        yield from (stated.on(day, stated.zone) for day in dates)


def _today(passage: Passage) -> date | None:
    return passage.document.published.date() if passage.document.published else None


def _as_day(day: date, stated: Day, passage: Passage) -> Day:
    """A converted date, as far as the source's own words fix it."""
    if not stated.day:
        return Day(0, 0, weekday=day.weekday())
    if stated.near(_today(passage)):
        return Day(0, 0, day.year, day.month, day.day, day.weekday())
    shift = 0 if day.day == stated.day else 1 if (day - timedelta(1)).day == stated.day else -1
    weekday = None if stated.weekday is None else (stated.weekday + shift) % 7
    return Day(0, 0, None, day.month, day.day, weekday)


def _within(day: Day, stated: Day) -> bool:
    """Whether `day` says nothing against `stated`, and no more than it but for year and weekday."""
    if day.month and (day.month != stated.month or day.day not in (None, stated.day)):
        return False
    if not day.month and (day.weekday, day.season) != (stated.weekday, stated.season):
        return False
    return all(
        ours is None or theirs is None or ours == theirs
        for ours, theirs in ((day.year, stated.year), (day.weekday, stated.weekday))
    )


def _check_day(claim: Claim, day: Day) -> Iterator[Ruling]:
    stated = any(_within(day, other) for other in _source_days(claim))
    calendar = day.in_year(day.year or 0)
    if (
        not stated
        or (day.year and not _year_is_known(claim, day.year))
        or (calendar and day.weekday not in (None, calendar.weekday()))
    ):
        message = msg("The date “{words}” is not in the source.", words=claim.words(day))
        among = (passage for passage, _ in claim.source.days)
        # A reader can work out a year or a weekday, and the day of "the 14th" or "next Friday".
        loose = any(not other.month for _, other in claim.source.days)
        loose |= any(amount.value == day.day for _, amount in claim.source.amounts)
        exact = bool(day.day) and not (stated or loose)
        yield claim.fault(day, "unsupported_date", message, among, exact=exact)


def _year_is_known(claim: Claim, year: int) -> bool:
    stated = any(amount.value == year for _, amount in claim.source.amounts)
    return stated or any(day.year == year for day in _source_days(claim))


def _source_days(claim: Claim) -> Iterator[Day]:
    """The dates that the source states, and those that follow from them."""
    glossing = any(day.season for day in claim.sentence.figures.days)
    for passage, day in claim.source.days:
        known = day.near(_today(passage))
        yield _as_day(known, day, passage) if known else day
        if day.month:  # October is in the autumn
            yield Day(0, 0, season=day.month // 3 * 3 or 12)
        if day.season and glossing:  # "musim gugur (sekitar September–November)"
            for month in (day.season, (day.season + 1) % 12 + 1):
                yield Day(0, 0, month=month)
    for passage, clock in claim.source.clocks:
        for moment in _moments(clock, passage, None) if clock.day else ():
            local = moment.astimezone(claim.zone).date()
            yield _as_day(local, clock.day or Day(0, 0), passage)
    yield from _relative_days(claim)


def _relative_days(claim: Claim) -> Iterator[Day]:
    for key in (*_RELATIVE_MONTHS, *_RELATIVE_DAYS):
        for passage, _ in claim.source.features.get(key, ()):
            if not (published := passage.document.published):
                continue
            if key in _RELATIVE_MONTHS:
                year, month = divmod(published.month - 1 + _RELATIVE_MONTHS[key], 12)
                yield Day(0, 0, published.year + year, month + 1)
                continue
            # The writer's "today" may be a day either side of ours.
            for shift in (-1, 0, 1):
                day = published.date() + timedelta(_RELATIVE_DAYS[key] + shift)
                yield Day(0, 0, day.year, day.month, day.day, day.weekday())

"""When the event that a post announces takes place, as far as its own words tell."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from core.facts.figures import find_figures, prose
from core.facts.words import language_of
from core.text.sentences import split_sentences


def announced_event(text: str, now: datetime, zone: ZoneInfo) -> datetime | None:
    """The first moment still ahead. A day with no time of its own lasts until its end."""
    return min((moment for moment in _moments(text, now, zone) if moment > now), default=None)


def _moments(text: str, now: datetime, zone: ZoneInfo) -> Iterator[datetime]:
    language, today = language_of(text), now.astimezone(zone).date()
    for sentence in split_sentences(text):
        figures = find_figures(prose(sentence), language)
        for clock in figures.clocks:
            if clock.zone and clock.day and clock.day.day and (day := clock.day.near(today)):
                yield clock.on(day, zone)
        for stated in figures.days:
            if stated.day and (day := stated.near(today)):
                yield datetime.combine(day + timedelta(days=1), time(), zone)

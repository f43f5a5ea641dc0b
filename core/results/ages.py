"""When a post is read, and which readings count as taken at the same age."""

from datetime import datetime, timedelta
from typing import NamedTuple

from core.contracts.results import Age, Format

HOUR = timedelta(hours=1)
FOLLOWED_FOR = timedelta(days=30)
FIRST_WAIT = timedelta(minutes=5)
LONGEST_WAIT = 6 * HOUR


class _Window(NamedTuple):
    opens: timedelta
    due: timedelta
    closes: timedelta


# Views come fast at first and slowly later, so the later windows can be wider.
_OF_A_POST = {
    Age.HOUR: _Window(HOUR * 5 / 6, HOUR, HOUR * 4 / 3),
    Age.DAY: _Window(22 * HOUR, 24 * HOUR, 30 * HOUR),
    Age.THREE_DAYS: _Window(66 * HOUR, 72 * HOUR, 90 * HOUR),
}
# A Story's figures go with it, after 24 hours.
_OF_A_STORY = {Age.HOUR: _OF_A_POST[Age.HOUR], Age.DAY: _Window(20 * HOUR, 22 * HOUR, 24 * HOUR)}


def age_of(since_posting: timedelta, form: Format) -> Age:
    fitting = (age for age, w in _windows(form).items() if w.opens <= since_posting <= w.closes)
    return next(fitting, Age.OTHER)


def next_reading(posted_at: datetime, read_at: datetime, form: Format) -> datetime | None:
    """One late reading stands for all that were missed."""
    ahead = (w for w in _windows(form).values() if posted_at + w.opens > read_at)
    return next((posted_at + window.due for window in ahead), None)


def can_be_read(since_posting: timedelta, form: Format) -> bool:
    return since_posting < (_OF_A_STORY[Age.DAY].closes if form is Format.STORY else FOLLOWED_FOR)


def wait_after(failures: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(failures - 1, 10)), LONGEST_WAIT)


def _windows(form: Format) -> dict[Age, _Window]:
    return _OF_A_STORY if form is Format.STORY else _OF_A_POST

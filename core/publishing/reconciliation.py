"""After a request with an unknown outcome: when to look again, and when to believe a blank."""

from datetime import datetime, timedelta

from core.contracts.publishing import UnknownOutcome
from core.messages import Message

BETWEEN_READS = timedelta(minutes=1)
SILENCE = timedelta(minutes=10)
# About as long as the silence: the outage that caused the doubt often spoils the first reads too.
FAILED_READ_SECONDS = (2, 5, 15, 30, 60, 120, 180, 180)
# Once the editor has been asked, Warta still looks now and then, but only to record a find.
WATCH_EVERY = timedelta(minutes=10)
WATCH_READS = 12


def begin(cause: Message, now: datetime, scale: float) -> UnknownOutcome:
    """An error in answer proves no more than silence: the post may be listed minutes later.

    The wait counts from now, not from sending: a worker that seemed dead may only be slow.
    """
    return UnknownOutcome(cause=cause, quiet_until=now + SILENCE * scale)


def reopened(doubt: UnknownOutcome) -> UnknownOutcome:
    """For a later try, which reads the account afresh and keeps to the same quiet time."""
    return UnknownOutcome(cause=doubt.cause, quiet_until=doubt.quiet_until)


def is_absent(doubt: UnknownOutcome, read_at: datetime, scale: float) -> bool:
    """Whether a complete, empty read that began at `read_at` shows that nothing was posted."""
    return (
        doubt.first_empty_read is not None
        and read_at >= doubt.first_empty_read + BETWEEN_READS * scale
        and read_at >= doubt.quiet_until
    )


def after_empty_read(doubt: UnknownOutcome, now: datetime) -> UnknownOutcome:
    first = doubt.first_empty_read or now
    return doubt.model_copy(update={"first_empty_read": first, "failed_reads": 0})


def next_read(doubt: UnknownOutcome, now: datetime, scale: float) -> datetime:
    """A minute after the first empty read, and then when the silence is over."""
    second = (doubt.first_empty_read or now) + BETWEEN_READS * scale
    return second if second > now else max(now, doubt.quiet_until)

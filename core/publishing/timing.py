"""May this go out now, and when is the next free slot?"""

from collections.abc import Collection
from datetime import UTC, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from core.messages import Message, WartaError, msg


def staleness(
    now: datetime,
    *,
    due_at: datetime,
    late_minutes: int,
    event_at: datetime | None,
    superseded: Message | None,
) -> Message | None:
    """Why an approved post needs a fresh decision."""
    if superseded:
        return msg(
            "The story has changed since it was approved: {change} Check it, then approve it"
            " again.",
            change=superseded,
        )
    if now > due_at + timedelta(minutes=late_minutes):
        return msg(
            "It is more than {minutes} minutes late. Check that it is still news, then approve"
            " it again.",
            minutes=late_minutes,
        )
    if event_at and now >= event_at:
        return msg("The event that it announces has begun. Edit it, or approve it again.")
    return None


def next_free_slot(
    now: datetime, slots: Collection[time], zone: ZoneInfo, taken: Collection[datetime]
) -> datetime:
    """Slots are wall-clock times in the outlet's zone, whatever its offset is that day."""
    if not slots:
        raise WartaError(msg("No posting times are set. Add some in Settings."))
    today = now.astimezone(zone).date()
    moments = (
        datetime.combine(today + timedelta(days=days), slot, zone).astimezone(UTC)
        for days in count()
        for slot in sorted(slots)
    )
    return next(moment for moment in moments if moment > now and moment not in taken)


def due_time(when: datetime | None, now: datetime, zone: ZoneInfo) -> datetime:
    """A time with no zone is the outlet's. The minute that is running counts as now."""
    if when is None:
        return now
    when = when if when.tzinfo else when.replace(tzinfo=zone)
    if when < now - timedelta(minutes=1):
        raise WartaError(msg("That time has passed. Choose a later one."))
    if when > now + timedelta(days=366):
        raise WartaError(msg("That time is more than a year away. Choose an earlier one."))
    return max(when.astimezone(UTC), now)

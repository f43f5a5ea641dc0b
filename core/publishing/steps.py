"""Which request comes next, and how long to wait after one that got nowhere."""

from datetime import datetime, timedelta

from core.contracts.base import Platform
from core.contracts.publishing import Parcel, Progress, Step, Upload
from core.platforms.table import RULES

# Both platforms drop an upload after 24 hours.
UPLOAD_LIFE = timedelta(hours=23)
# Five minutes in all, which is as long as Meta says to wait for a container.
SETBACK_SECONDS = (1, 2, 4, 8, 15, 30, 60, 60, 60, 60)
LINK_SECONDS = (5, 30, 120, 600, 3600, 21600)
# Where a limit comes with no reset time.
LIMIT_SECONDS = (60, 120, 300)


def fresh_uploads(progress: Progress, now: datetime) -> list[Upload]:
    return progress.uploads if all(now - u.at <= UPLOAD_LIFE for u in progress.uploads) else []


def next_step(platform: Platform, parcel: Parcel, progress: Progress, now: datetime) -> Step:
    if progress.post_ids:
        return Step.PUBLISH
    uploads = fresh_uploads(progress, now)
    for picture, upload in zip(parcel.pictures, uploads, strict=False):
        if not upload.ready and (RULES[platform].publishes_container or picture.alt_text):
            return Step.PREPARE
    return Step.UPLOAD if parcel.pictures[len(uploads) :] else Step.PUBLISH


def limit_seconds(setbacks: int) -> int:
    return LIMIT_SECONDS[min(setbacks, len(LIMIT_SECONDS) - 1)]

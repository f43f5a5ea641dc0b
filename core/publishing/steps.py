"""Which request comes next, and how long to wait after one that got nowhere."""

from core.contracts.base import Platform
from core.contracts.publishing import Parcel, Progress, Step
from core.platforms.table import RULES
from core.publishing import uploads

# Five minutes in all, which is as long as Meta says to wait for a container.
SETBACK_SECONDS = (1, 2, 4, 8, 15, 30, 60, 60, 60, 60)
LINK_SECONDS = (5, 30, 120, 600, 3600, 21600)
# Where a limit comes with no reset time.
LIMIT_SECONDS = (60, 120, 300)


def next_step(platform: Platform, parcel: Parcel, progress: Progress) -> Step:
    """Each step but the last deals with all the pictures at once."""
    if progress.post_ids:
        return Step.PUBLISH
    if progress.carousel:
        return Step.PUBLISH if progress.carousel.ready else Step.PREPARE
    if uploads.missing(parcel, progress):
        return Step.UPLOAD
    if to_prepare(platform, parcel, progress):
        return Step.PREPARE
    is_carousel = RULES[platform].publishes_container and parcel.pictures[1:]
    return Step.ASSEMBLE if is_carousel else Step.PUBLISH


def to_prepare(platform: Platform, parcel: Parcel, progress: Progress) -> list[int]:
    """The places of the uploads that have yet to finish, or to be given their alt text."""
    always = RULES[platform].publishes_container
    return [
        place
        for place, upload in uploads.made(progress).items()
        if not upload.ready and (always or parcel.pictures[place].alt_text)
    ]


def limit_seconds(setbacks: int) -> int:
    return LIMIT_SECONDS[min(setbacks, len(LIMIT_SECONDS) - 1)]

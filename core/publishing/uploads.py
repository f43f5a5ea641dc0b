"""Keeps count of a parcel's uploads, so that only what is missing or spoilt is sent again."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from core.contracts.publishing import Parcel, Progress, Upload

# Both platforms drop an upload after 24 hours.
UPLOAD_LIFE = timedelta(hours=23)


def made(progress: Progress) -> dict[int, Upload]:
    return {place: upload for place, upload in enumerate(progress.uploads) if upload}


def missing(parcel: Parcel, progress: Progress) -> list[int]:
    return [place for place in range(len(parcel.pictures)) if place not in made(progress)]


def container(parcel: Parcel, progress: Progress) -> Upload | None:
    """The one that is published, on a platform that publishes containers."""
    return progress.carousel if parcel.pictures[1:] else made(progress).get(0)


def changed(progress: Progress, changes: Mapping[int, Upload | None]) -> Progress:
    """A carousel names its uploads, so it goes when any of them changes."""
    if not changes:
        return progress
    merged = {**dict(enumerate(progress.uploads)), **changes}
    uploads = [merged.get(place) for place in range(max(merged) + 1)]
    return progress.model_copy(update={"uploads": uploads, "carousel": None})


def with_ready(upload: Upload, ready: bool) -> Upload:
    return upload.model_copy(update={"ready": ready})


def to_ask_again(progress: Progress) -> Progress:
    """Each container is kept, but must say once more that it is finished."""
    uploads = [upload and with_ready(upload, False) for upload in progress.uploads]
    carousel = progress.carousel and with_ready(progress.carousel, False)
    return progress.model_copy(update={"uploads": uploads, "carousel": carousel})


def without_container(parcel: Parcel, progress: Progress) -> Progress:
    """A carousel's slides are kept, and asked which of them spoilt it."""
    if parcel.pictures[1:]:
        return to_ask_again(progress.model_copy(update={"carousel": None}))
    return changed(progress, {0: None})


def without_stuck(progress: Progress) -> Progress:
    return changed(progress, {n: None for n, upload in made(progress).items() if not upload.ready})


def without_old(progress: Progress, now: datetime) -> Progress:
    old = {n: None for n, upload in made(progress).items() if now - upload.at > UPLOAD_LIFE}
    return changed(progress, old)


def unprepared(parcel: Parcel, progress: Progress) -> Parcel:
    """What is still to be paid for: an alt text is billed as soon as it is set."""
    ready = {place for place, upload in made(progress).items() if upload.ready}
    rest = [picture for place, picture in enumerate(parcel.pictures) if place not in ready]
    return parcel.model_copy(update={"pictures": rest})

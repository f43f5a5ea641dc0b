"""What the two upload agents share: a step's result, and finding a post on the account."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

from connectors.platforms.failures import Gone, Limited, Postponed, Refused, Spoilt, Unsure
from connectors.platforms.tokens import TokenUnavailable
from core.contracts.publishing import (
    LivePost,
    Progress,
    Step,
    Upload,
    UploadOutcome,
    UploadRequest,
    UploadResult,
)
from core.messages import WartaError, msg
from core.publishing import matching, uploads


def failure(request: UploadRequest, progress: Progress, error: WartaError) -> UploadResult:
    facts: dict[str, Any] = {"outcome": "failed"}
    if isinstance(error, Unsure) and request.step is Step.PUBLISH:
        facts = {"outcome": "unknown", "resendable": error.resendable}
    elif isinstance(error, Limited):
        facts = {"outcome": "waiting", "limited": True, "reset_seconds": error.reset_seconds}
    elif isinstance(error, Postponed | TokenUnavailable) or (
        isinstance(error, Unsure) and error.resendable
    ):
        facts = {"outcome": "waiting"}  # every other step can safely be taken twice
    return UploadResult(platform=request.platform, progress=progress, error=error.message, **facts)


def result(
    request: UploadRequest, outcome: UploadOutcome, progress: Progress, url: str | None = None
) -> UploadResult:
    return UploadResult(platform=request.platform, outcome=outcome, progress=progress, post_url=url)


def advanced(request: UploadRequest, **changes: object) -> UploadResult:
    return result(request, "advanced", request.progress.model_copy(update=changes))


def for_each_picture(
    request: UploadRequest, places: Collection[int], call: Callable[[int], Upload]
) -> UploadResult:
    """Makes the calls side by side. What succeeds is kept, whatever becomes of the others."""
    with ThreadPoolExecutor(len(places), "picture") as pool:
        calls = {place: pool.submit(call, place) for place in places}
    changes: dict[int, Upload | None] = {}
    errors: dict[int, WartaError] = {}
    for place, finished in calls.items():
        try:
            changes[place] = finished.result()
        except WartaError as error:
            errors[place] = error
            if isinstance(error, Gone | Spoilt):
                changes[place] = None
    progress = uploads.changed(request.progress, changes)
    if not errors:
        return result(request, "advanced", progress)
    failures = {place: failure(request, progress, error) for place, error in errors.items()}
    place = max(failures, key=lambda n: (failures[n].outcome == "failed", failures[n].limited))
    if not request.parcel.pictures[1:]:
        return failures[place]
    cause = msg("Slide {number}: {cause}", number=place + 1, cause=errors[place].message)
    return failures[place].model_copy(update={"error": cause})


def find(
    request: UploadRequest,
    text: str,
    parent: str | None,
    posts_since: Callable[[datetime], list[LivePost]],
) -> LivePost | None:
    """None means that a complete read shows nothing like it."""
    assert request.sending_at is not None and request.read_from is not None
    posts = posts_since(request.read_from)
    possible = matching.candidates(posts, parent, request.sending_at, request.taken)
    for post in possible:
        if matching.same_text(text, post.text):
            return post
    for post in possible:
        if matching.resembles(text, post.text):
            link = post.url or post.id
            raise Refused(msg("The account has a post that is much like it: {link}", link=link))
    return None

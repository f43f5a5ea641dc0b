"""What the two upload agents share: a step's result, and finding a post on the account."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from connectors.platforms.failures import Limited, Postponed, Refused, Unsure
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
from core.publishing import matching
from core.publishing.steps import fresh_uploads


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


def uploaded(request: UploadRequest, upload_id: str) -> UploadResult:
    earlier = fresh_uploads(request.progress, request.now)
    return advanced(request, uploads=[*earlier, Upload(id=upload_id, at=request.now)])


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

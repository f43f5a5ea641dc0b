"""What the two upload agents share: reading a failure, and finding a post on the account."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from connectors.platforms.failures import Limited, Postponed, Refused, Unsure
from connectors.platforms.tokens import TokenUnavailable
from core.contracts.base import Platform
from core.contracts.publishing import LivePost, Progress, Step, UploadRequest, UploadResult
from core.messages import WartaError, msg
from core.publishing import matching


def failure(platform: Platform, step: Step, progress: Progress, error: WartaError) -> UploadResult:
    facts: dict[str, Any] = {"outcome": "failed"}
    if isinstance(error, Unsure) and step is Step.PUBLISH:
        facts = {"outcome": "unknown", "resendable": error.resendable}
    elif isinstance(error, Limited):
        facts = {"outcome": "waiting", "limited": True, "reset_seconds": error.reset_seconds}
    elif isinstance(error, Postponed | TokenUnavailable) or (
        isinstance(error, Unsure) and error.resendable
    ):
        facts = {"outcome": "waiting"}  # every other step can safely be taken twice
    return UploadResult(platform=platform, progress=progress, error=error.message, **facts)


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

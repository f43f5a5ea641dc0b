"""Writes a story's post or thread for X."""

from agents.shared.captioning import write
from core.contracts.base import Platform
from core.contracts.captions import CaptionRequest, CaptionX
from core.contracts.checks import Check
from core.contracts.models import AttemptLog, Writer

_THREAD = "It goes out as a thread of two to four posts: 300 to 900 characters in all."
_LONG_POST = "It goes out as one long post of 500 to 1,000 characters."


def run(
    request: CaptionRequest, check: Check, writer: Writer | None, on_attempt: AttemptLog
) -> CaptionX:
    """With no `writer`, the built-in one serves."""
    length = f"{_LONG_POST if request.premium else _THREAD} Stay shorter when the brief is thin."
    written = write(Platform.X, request, check, writer, on_attempt, {"length": length})
    return CaptionX(
        news_ref_title=request.title,
        caption_long=written.text,
        notes=written.notes,
        handed_over=written.handed_over,
    )

"""Writes a story's post or thread for X."""

from agents.shared.captioning import write
from core.contracts.base import Platform
from core.contracts.captions import CaptionRequest, CaptionX
from core.contracts.checks import Check
from core.contracts.models import AttemptLog, Writer

_THREAD = (
    "It goes out in as few posts of 280 characters as it needs, and each post is paid for. Most "
    "stories fit one or two: keep under 520 characters in all, unless a list needs a third post."
)
_ONE_POST = (
    "It goes out as one post only: at most {aim} characters in all, with the credit and any "
    "hashtag. Keep the hook, the status and the credit, and add only the details that fit."
)
_LONG_POST = "It goes out as one long post of 500 to 1,000 characters."
_MISCOUNT = 30  # characters; a model cannot count them, and a post that runs over costs a call


def run(
    request: CaptionRequest, check: Check, writer: Writer | None, on_attempt: AttemptLog
) -> CaptionX:
    """With no `writer`, the built-in one serves."""
    length = f"{_length(request)} Stay shorter when the brief is thin."
    written = write(Platform.X, request, check, writer, on_attempt, {"length": length})
    return CaptionX(
        news_ref_title=request.title,
        caption_long=written.text,
        notes=written.notes,
        handed_over=written.handed_over,
    )


def _length(request: CaptionRequest) -> str:
    if request.one_post_limit:
        return _ONE_POST.format(aim=request.one_post_limit - _MISCOUNT)
    return _LONG_POST if request.premium else _THREAD

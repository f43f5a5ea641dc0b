"""Writes a story's Instagram caption."""

from agents.shared.captioning import write
from core.contracts.base import Platform
from core.contracts.captions import CaptionIG, CaptionRequest
from core.contracts.checks import Check
from core.contracts.models import AttemptLog, Writer


def run(
    request: CaptionRequest, check: Check, writer: Writer | None, on_attempt: AttemptLog
) -> CaptionIG:
    """With no `writer`, the built-in one serves."""
    written = write(Platform.INSTAGRAM, request, check, writer, on_attempt, {})
    return CaptionIG(
        news_ref_title=request.title,
        caption_short=written.text,
        notes=written.notes,
        handed_over=written.handed_over,
    )

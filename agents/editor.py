"""Scores a caption and points at its faults. It approves nothing: only a person does."""

from typing import Annotated

from pydantic import BaseModel, Field

from agents.shared.asking import LANGUAGE_NAMES, ask
from agents.shared.voice import describe_voice
from core.contracts.base import Platform
from core.contracts.captions import EditorReport, EditorRequest, Scores, TaggedSpan
from core.contracts.models import AttemptLog, Writer
from core.credit import credit_line

_Score = Annotated[int, Field(ge=0, le=10, description="0 to 10")]
_X_FIT = "the first 280 characters stand alone, status included; at most two hashtags; "
_INSTAGRAM_FIT = (
    "the news and its status come within 125 characters; short paragraphs, about 600 characters "
    "at most; no more than five hashtags; no links."
)


class _Reply(BaseModel):
    # Spans come first, so that the model has named the faults before it scores them.
    spans: list[TaggedSpan]
    accuracy: _Score
    attribution: _Score
    hook: _Score
    natural_language: _Score
    platform_fit: _Score
    feedback: str


def run(request: EditorRequest, writer: Writer, on_attempt: AttemptLog) -> EditorReport:
    reply = ask(
        writer,
        on_attempt,
        agent="editor",
        reply=_Reply,
        overrides=request.voice.prompts,
        variables={
            "platform": request.platform.label,
            "language": LANGUAGE_NAMES[request.voice.language],
            "fit": _fit(request),
            "voice": describe_voice(request.voice),
        },
        material={
            "facts": _facts(request),
            "checks": [str(finding.message) for finding in request.checks],
            "caption": request.caption,
        },
        directions="Judge the caption.",
        max_tokens=2500,
    ).value
    scores = Scores.model_validate(reply.model_dump())
    notes = " ".join(f"“{span.text}”: {span.note}" for span in reply.spans)
    return EditorReport(
        scores=scores,
        spans=[span for span in reply.spans if span.text and span.text in request.caption],
        verdict=scores.verdict,
        feedback=reply.feedback.strip() or notes,
    )


def _fit(request: EditorRequest) -> str:
    if request.platform is Platform.INSTAGRAM:
        return _INSTAGRAM_FIT
    return _X_FIT + (
        "about 1,000 characters at most." if request.premium else "four posts at most."
    )


def _facts(request: EditorRequest) -> dict[str, object]:
    return {
        "status": request.status,
        "findings": [each.model_dump(exclude={"source"}) for each in request.findings],
        "data_points": [each.model_dump(exclude={"source"}) for each in request.data_points],
        "credit": credit_line(request.originator, request.via, request.voice.language),
    }

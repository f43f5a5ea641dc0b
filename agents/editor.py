"""Checks a caption's facts and scores it, in one call. It approves nothing: only a person does."""

from typing import Annotated

from pydantic import Field

from agents.shared.asking import ask
from agents.shared.fact_checking import PROMPT, FactCheck, Verdicts
from agents.shared.voice import describe_voice
from core.checks import CheckContext
from core.contracts.captions import EditorReading, EditorReport, EditorRequest, Scores, TaggedSpan
from core.contracts.checks import FactCheckRequest
from core.contracts.models import AttemptLog, Writer
from core.credit import credit_line
from core.platforms.table import RULES

_Score = Annotated[int, Field(ge=0, le=10, description="0 to 10")]
_IN_A_ROUND_UP = (
    "it is one story's paragraph in a round-up, so it has a sentence or two and its credit, with "
    "no hashtags. It stands alone, status included."
)


class _Reply(Verdicts):
    # Verdicts and spans come first, so that the model names the faults before it scores them.
    spans: list[TaggedSpan]
    accuracy: _Score
    attribution: _Score
    hook: _Score
    natural_language: _Score
    platform_fit: _Score
    feedback: str


def run(
    request: EditorRequest,
    facts: FactCheckRequest,
    context: CheckContext,
    writer: Writer,
    on_attempt: AttemptLog,
) -> EditorReading:
    check = FactCheck(facts, context)
    credit = credit_line(request.originator, request.via, request.voice.language)
    fit = RULES[request.platform].fit(request.premium)
    reply = ask(
        writer,
        on_attempt,
        agent="editor",
        extra_prompts=(PROMPT,),
        reply=_Reply,
        overrides=request.voice.prompts,
        variables={
            "platform": request.platform.label,
            **check.variables,
            "fit": _IN_A_ROUND_UP if request.in_round_up else fit,
            "voice": describe_voice(request.voice),
        },
        material={
            **check.material,
            "story": {"status": request.status, "credit": credit, "today": request.today},
            "checks": [str(finding.message) for finding in request.checks],
            "caption": request.caption,
        },
        directions="Judge every statement, and then the caption.",
        review=check.faults,
        max_tokens=check.max_tokens,
    ).value
    scores = Scores.model_validate(reply.model_dump())
    notes = " ".join(f"“{span.text}”: {span.note}" for span in reply.spans)
    report = EditorReport(
        scores=scores,
        spans=[span for span in reply.spans if span.text and span.text in request.caption],
        verdict=scores.verdict,
        feedback=reply.feedback.strip() or notes,
    )
    return EditorReading(report=report, judgements=check.judgements(reply))

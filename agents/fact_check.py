"""Judges statements against a story's whole articles."""

from agents.shared.asking import ask
from agents.shared.fact_checking import PROMPT, FactCheck, Verdicts
from core.checks import CheckContext
from core.contracts.checks import FactCheckRequest, Judgement
from core.contracts.models import AttemptLog, Writer


def run(
    request: FactCheckRequest, context: CheckContext, writer: Writer, on_attempt: AttemptLog
) -> dict[str, Judgement]:
    """By statement. One that got no verdict that counts is unchecked, and says why."""
    check = FactCheck(request, context)
    answer = ask(
        writer,
        on_attempt,
        agent="editor",  # one model does both jobs, as they often share a call
        prompt=PROMPT,
        reply=Verdicts,
        overrides=request.prompts,
        variables=check.variables,
        material=check.material,
        directions="Judge every statement.",
        review=check.faults,
        max_tokens=check.max_tokens,
    )
    return check.judgements(answer.value)

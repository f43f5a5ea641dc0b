"""Checking a caption against a source text, outside any draft."""

from dataclasses import replace

from agents import fact_check
from core.checks import CheckContext, check_caption
from core.checks.claim import content_error
from core.contracts.base import Platform
from core.contracts.checks import CheckResult, FactCheckRequest
from core.messages import WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_writer


def check(
    room: Newsroom, caption: str, platform: Platform, source: str, *, meaning: bool
) -> CheckResult:
    """With `meaning` the model judges each statement, and one that it could not is an error."""
    preferences = room.preferences()
    context = replace(CheckContext.of_text(source, preferences), today=room.today(preferences))
    result = check_caption(caption, platform, context)
    if not meaning:
        return result
    if (writer := metered_writer.writer_for(room, "editor")) is None:
        raise WartaError(
            msg(
                "Checking meaning needs a model, and the editor agent has none. "
                "Connect one in Settings, or set ANTHROPIC_API_KEY."
            )
        )
    if not (unread := [each for each in result.statements if not each.settled]):
        return result
    request = FactCheckRequest.of(unread, {"caption": caption}, context.preferences)
    judgements = fact_check.run(request, context, writer, lambda attempt: None)
    result = check_caption(caption, platform, replace(context, judgements=judgements))
    failures = [
        content_error(
            "unchecked",
            msg("“{words}” could not be checked. {cause}", words=each.text, cause=each.failure),
            each.text,
        )
        for each in result.unchecked
        if each.failure
    ]
    return result.model_copy(update={"findings": [*failures, *result.findings]})

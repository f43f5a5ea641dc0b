"""What a caption owes the story as a whole: its topic, status and credit."""

from collections.abc import Iterator

from core.checks.claim import content_error, content_warning
from core.checks.context import CheckContext
from core.contracts.base import Platform, Status
from core.contracts.checks import Finding
from core.contracts.research import ResearchBrief
from core.credit import CREDIT
from core.facts.hedges import Doubt, is_denial
from core.facts.reading import Sentence, read
from core.facts.words import bare
from core.messages import msg
from core.platforms.table import RULES


def check_standing(
    caption: str,
    platform: Platform,
    sentences: tuple[Sentence, ...],
    context: CheckContext,
    *,
    guessing: bool,
) -> Iterator[Finding]:
    brief, source = context.brief, context.source
    if brief:
        yield from _check_brief(caption, platform, brief)
    lead = source.prose[0].sentence.text if source.prose else ""
    denied = brief.status is Status.DENIED if brief else is_denial(lead)
    if guessing and denied and not is_denial(caption) and not any(s.negations for s in sentences):
        message = msg("The source reports a denial. Say who denied what.")
        yield content_error("lost_denial", message, quote=lead)
    keys = {key for sentence in read(CREDIT.sub("", caption)) for key in sentence.weights()}
    if guessing and keys.isdisjoint(source.features):
        yield content_error("off_topic", msg("The caption names nothing that is in the source."))


def _check_brief(caption: str, platform: Platform, brief: ResearchBrief) -> Iterator[Finding]:
    credits = bare(" ".join(CREDIT.findall(caption))).replace(" ", "")
    if not credits or bare(brief.originator).replace(" ", "") not in credits:
        message = msg("Credit the source: add “Sumber: {name}”.", name=brief.originator)
        if not brief.originator:
            message = msg("Name the outlet under Facts, so that the caption can credit it.")
        yield Finding(
            layer="content", severity="error", code="missing_attribution", message=message
        )
    if brief.status is Status.RUMOUR:
        yield from _check_rumour(caption.strip(), platform)
    if unread := [article.outlet for article in brief.sources if not article.resolved]:
        message = msg(
            "The article could not be opened, so only its feed text was checked: {outlets}.",
            outlets=", ".join(dict.fromkeys(unread)),
        )
        yield content_warning("unresolved_source", message)


def _check_rumour(caption: str, platform: Platform) -> Iterator[Finding]:
    """Many readers never see past the opening."""
    rules = RULES[platform]
    if opening := rules.first_post(caption):
        message = msg("This is a rumour. Say so in the first post, for example with “RUMOR:”.")
    else:
        opening = caption[: rules.opening]
        message = msg(
            "This is a rumour. Say so in the first {count} characters, for example with “RUMOR:”.",
            count=rules.opening,
        )
    if not any(hedge.doubt is Doubt.HEARSAY for s in read(opening) for hedge in s.hedges):
        yield content_error("lost_status", message)

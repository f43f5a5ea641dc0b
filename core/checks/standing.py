"""What a caption owes the story as a whole: its topic, status, credit and key data."""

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
from core.platforms.x_text import split_thread

INSTAGRAM_FOLD = 125
_KEY_POINTS = 3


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
        yield from _check_brief(caption, platform, sentences, brief)
    lead = source.prose[0].sentence.text if source.prose else ""
    denied = brief.status is Status.DENIED if brief else guessing and is_denial(lead)
    if denied and not is_denial(caption) and not any(s.negations for s in sentences):
        message = msg("The source reports a denial. Say who denied what.")
        yield content_error("lost_denial", message, quote=lead)
    keys = {key for sentence in read(CREDIT.sub("", caption)) for key in sentence.weights()}
    if guessing and keys.isdisjoint(source.features):
        yield content_error("off_topic", msg("The caption names nothing that is in the source."))


def _check_brief(
    caption: str, platform: Platform, sentences: tuple[Sentence, ...], brief: ResearchBrief
) -> Iterator[Finding]:
    credits = bare(" ".join(CREDIT.findall(caption))).replace(" ", "")
    if not credits or bare(brief.originator).replace(" ", "") not in credits:
        yield Finding(
            layer="content",
            severity="error",
            code="missing_attribution",
            message=msg("Credit the source: add “Sumber: {name}”.", name=brief.originator),
        )
    if brief.status is Status.RUMOUR:
        yield from _check_rumour(caption.strip(), platform)
    if unread := [article.outlet for article in brief.sources if not article.resolved]:
        message = msg(
            "The article could not be opened, so only its feed text was checked: {outlets}.",
            outlets=", ".join(dict.fromkeys(unread)),
        )
        yield content_warning("unresolved_source", message)
    yield from _check_key_data(sentences, brief)


def _check_rumour(caption: str, platform: Platform) -> Iterator[Finding]:
    """Many readers never see past the opening."""
    if platform is Platform.X:
        opening = split_thread(caption[:1000], premium=False)[0]
        message = msg("This is a rumour. Say so in the first post, for example with “RUMOR:”.")
    else:
        opening = caption[:INSTAGRAM_FOLD]
        message = msg(
            "This is a rumour. Say so in the first {count} characters, for example with “RUMOR:”.",
            count=INSTAGRAM_FOLD,
        )
    if not any(hedge.doubt is Doubt.HEARSAY for s in read(opening) for hedge in s.hedges):
        yield content_error("lost_status", message)


def _check_key_data(sentences: tuple[Sentence, ...], brief: ResearchBrief) -> Iterator[Finding]:
    ours = {key for sentence in sentences for key in sentence.weights()}
    missing = []
    for point in brief.data_points[:_KEY_POINTS]:
        # A caption in the source's language has the value as the quotation words it.
        spellings = (point.value, point.claim) if point.claim in point.quote else (point.value,)
        keys = {key for text in spellings for sentence in read(text) for key in sentence.weights()}
        if keys and not keys & ours:
            missing.append(point.value)
    if missing:
        words = "; ".join(missing)
        message = msg("The caption leaves out: {words}.", words=words)
        yield content_warning("missing_data", message, words)

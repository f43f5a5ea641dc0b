"""Checks a caption in three layers: format, content and quality.

No model is called here. What a model has judged comes in with the context.
"""

from collections.abc import Callable, Iterable, Sequence

from core.card.labels import without_ai_label
from core.checks.content import check_statements, sentences_of
from core.checks.context import CheckContext
from core.checks.fixed_hashtags import blanked
from core.checks.format import check_format
from core.checks.quality import check_quality
from core.checks.standing import check_standing
from core.contracts.base import Platform
from core.contracts.checks import CheckResult, Finding
from core.contracts.images import CardSpec
from core.messages import msg
from core.platforms.table import RULES
from core.slides.fixed_words import HEADINGS
from core.slides.words import has_plain_alt_text, is_blank, on_slide, statements_of

__all__ = [
    "CheckContext",
    "card_texts",
    "check_caption",
    "check_card",
    "check_headline",
    "check_pictures",
    "check_sentences",
]


def check_caption(caption: str, platform: Platform, context: CheckContext) -> CheckResult:
    preferences = context.preferences
    length = RULES[platform].length(caption.strip())
    findings = list(check_format(caption.strip(), platform, length, preferences))
    # A pasted book needs only to be told that it is too long.
    if context.format_only or not length or length > 2 * RULES[platform].limit(preferences):
        return CheckResult(length=length, findings=_in_order(findings))
    caption = blanked(caption, preferences)
    sentences = sentences_of(caption)
    content, statements = check_statements(caption, sentences, context)
    guessing = context.guesses and not all(s.settled for s in statements if s.verdict != "no_claim")
    findings += [
        *content,
        *check_standing(caption, platform, sentences, context, guessing=guessing),
        *check_quality(caption, context.source, preferences),
    ]
    return CheckResult(length=length, findings=_in_order(findings), statements=statements)


def check_headline(text: str, context: CheckContext) -> CheckResult:
    """Only its statements: the card carries the status, and sets its own limits."""
    findings, statements = check_statements(text, sentences_of(text, headline=True), context)
    return CheckResult(length=len(text), findings=_in_order(findings), statements=statements)


def check_sentences(text: str, context: CheckContext) -> CheckResult:
    """A slide's running text, in which a capital letter marks a name."""
    findings, statements = check_statements(text, sentences_of(text), context)
    return CheckResult(length=len(text), findings=_in_order(findings), statements=statements)


def card_texts(spec: CardSpec) -> list[str]:
    """Alt text repeats the picture's words, which need only one verdict."""
    texts = [spec.headline, spec.category, *statements_of(spec)]
    if not has_plain_alt_text(spec):
        texts.append(without_ai_label(spec.alt_text).replace(spec.headline or "…", "…"))
    return [text for text in texts if text and text not in HEADINGS]


def check_card(spec: CardSpec, context: CheckContext) -> CheckResult:
    sentences = statements_of(spec)
    parts = [
        (check_sentences if text in sentences else check_headline)(text, context)
        for text in card_texts(spec)
        if not context.format_only
    ]
    findings = _in_order(finding for part in parts for finding in part.findings)
    statements = [statement for part in parts for statement in part.statements]
    return CheckResult(length=len(spec.headline), findings=findings, statements=statements)


def check_pictures(
    specs: Sequence[CardSpec], context_of: Callable[[CardSpec], CheckContext]
) -> CheckResult:
    """In a carousel, each finding names its slide."""
    findings, statements = [], []
    for place, spec in enumerate(specs):
        result = check_card(spec, context_of(spec))
        statements += result.statements
        findings += [
            each.model_copy(
                update={"slide": place, "message": on_slide(each.message, place, len(specs))}
            )
            for each in [*check_filled(spec), *result.findings]
        ]
    findings.sort(key=lambda finding: finding.severity != "error")
    return CheckResult(length=len(specs[0].headline), findings=findings, statements=statements)


def check_filled(spec: CardSpec) -> list[Finding]:
    problem = msg("It is empty. Fill it in or remove it.")
    empty = Finding(layer="format", severity="error", code="empty_slide", message=problem)
    return [empty] if is_blank(spec) else []


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Errors first, and each once, since an override names a finding by its key."""
    distinct = {finding.key: finding for finding in findings}
    return sorted(distinct.values(), key=lambda finding: finding.severity != "error")

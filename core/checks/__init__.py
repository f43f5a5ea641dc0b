"""Checks a caption in three layers: format, content and quality.

No model is called here. What a model has judged comes in with the context.
"""

from collections.abc import Iterable
from typing import get_args

from core.card.headlines import describe
from core.card.labels import without_ai_label
from core.checks.content import check_statements, sentences_of
from core.checks.context import CheckContext
from core.checks.format import check_format
from core.checks.quality import check_quality
from core.checks.standing import check_standing
from core.contracts.base import Language, Platform
from core.contracts.checks import CheckResult, Finding
from core.contracts.images import CardSpec
from core.platforms.table import RULES

__all__ = ["CheckContext", "card_texts", "check_caption", "check_card", "check_headline"]


def check_caption(caption: str, platform: Platform, context: CheckContext) -> CheckResult:
    preferences = context.preferences
    length = RULES[platform].length(caption.strip())
    findings = list(check_format(caption.strip(), platform, length, preferences))
    # A pasted book needs only to be told that it is too long.
    if not length or length > 2 * RULES[platform].limit(preferences):
        return CheckResult(length=length, findings=_in_order(findings))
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


def card_texts(spec: CardSpec) -> list[str]:
    """Alt text repeats the headline, which needs only one verdict."""
    alt_text = without_ai_label(spec.alt_text)
    if alt_text in (describe(spec.headline, language) for language in get_args(Language)):
        return [spec.headline, spec.category]
    return [spec.headline, spec.category, alt_text.replace(spec.headline or "…", "…")]


def check_card(spec: CardSpec, context: CheckContext) -> CheckResult:
    parts = [check_headline(text, context) for text in card_texts(spec)]
    findings = _in_order(finding for part in parts for finding in part.findings)
    statements = [statement for part in parts for statement in part.statements]
    return CheckResult(length=parts[0].length, findings=findings, statements=statements)


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Errors first, and each once, since an override names a finding by its key."""
    distinct = {finding.key: finding for finding in findings}
    return sorted(distinct.values(), key=lambda finding: finding.severity != "error")

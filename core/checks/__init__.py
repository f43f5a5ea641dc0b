"""Checks a caption in three layers: format, content and quality. No model is called."""

from collections.abc import Iterable

from core.checks.content import check_content, check_facts
from core.checks.context import CheckContext
from core.checks.format import check_format, length_of, limit_of
from core.checks.quality import check_quality
from core.contracts.base import Platform
from core.contracts.checks import CheckResult, Finding
from core.facts.reading import read

__all__ = ["CheckContext", "check_caption", "check_headline"]


def check_caption(caption: str, platform: Platform, context: CheckContext) -> CheckResult:
    preferences = context.preferences
    length = length_of(caption.strip(), platform)
    findings = list(check_format(caption.strip(), platform, length, preferences))
    # A pasted book needs only to be told that it is too long.
    if not length or length > 2 * limit_of(platform, preferences.x_premium):
        return CheckResult(length=length, findings=_in_order(findings))
    content, evidence = check_content(caption, platform, context)
    findings += [*content, *check_quality(caption, context.source, preferences)]
    return CheckResult(length=length, findings=_in_order(findings), evidence=evidence)


def check_headline(headline: str, context: CheckContext) -> CheckResult:
    """Only its facts and hedges: the card carries the status, and sets its own limits."""
    findings, evidence = check_facts(headline, read(headline, headline=True), context)
    return CheckResult(length=len(headline), findings=_in_order(findings), evidence=evidence)


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Errors first, and each once, since an override names a finding by its key."""
    distinct = {finding.key: finding for finding in findings}
    return sorted(distinct.values(), key=lambda finding: finding.severity != "error")

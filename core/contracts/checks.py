"""What the caption checks return."""

from collections.abc import Callable
from typing import Literal

from core.contracts.base import Contract
from core.messages import Message

Verdict = Literal["PASS", "REWORK", "FAIL"]


class Finding(Contract):
    layer: Literal["format", "content", "quality"]
    severity: Literal["error", "warning"]
    code: str  # the kind of fault, such as "unsupported_number"
    message: Message
    words: str = ""  # the offending words, as the caption has them
    overridable: bool = False

    @property
    def key(self) -> str:
        """Names this finding in an override."""
        return f"{self.code}:{self.words}"


class Evidence(Contract):
    """A checked fact: its place in the caption and the source sentence that supports it."""

    start: int
    end: int
    sentence: str | None  # None: nothing supports it
    outlet: str = ""


class CheckResult(Contract):
    length: int
    findings: list[Finding]
    evidence: list[Evidence] = []

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def verdict(self) -> Verdict:
        # No rewording can open an article, so that warning asks for no revision.
        mendable = any(finding.code != "unresolved_source" for finding in self.findings)
        return "FAIL" if self.errors else "REWORK" if mendable else "PASS"


Check = Callable[[str], CheckResult]

"""What the caption checks return."""

from collections.abc import Callable, Iterable
from typing import Literal, Self

from core.contracts.base import Contract, Language
from core.messages import Message
from core.preferences import Preferences

Verdict = Literal["PASS", "REWORK", "FAIL"]
StatementVerdict = Literal["supported", "contradicted", "unsupported", "no_claim", "unchecked"]


class Finding(Contract):
    layer: Literal["format", "content", "quality"]
    severity: Literal["error", "warning"]
    code: str  # the kind of fault, such as "unsupported_number"
    message: Message
    words: str = ""  # the offending words, as the caption has them
    overridable: bool = False
    quote: str = ""  # the source's sentence to set beside them
    slide: int | None = None  # the place of the picture that it is about, counted from 0
    story_id: int | None = None  # in a round-up, the story that it is about

    @property
    def key(self) -> str:
        """Names this finding in an override."""
        story = f"@{self.story_id}" if self.story_id else ""
        return f"{self.code}{story}:{self.words}"


class Judgement(Contract):
    """A model's verdict on one statement, as far as code could bear it out."""

    verdict: StatementVerdict
    quote: str = ""  # whole sentences, as the source has them
    outlet: str = ""
    problem: str = ""  # in the model's words
    failure: Message | None = None  # why it is still unchecked after asking

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("contradicted", "unsupported")


class Statement(Judgement):
    """One sentence of a caption or card. Unless it is judged, `quote` is only the closest one."""

    text: str
    start: int
    end: int
    settled: bool  # False: a model has yet to read it
    has_error: bool = False
    story_id: int | None = None  # in a round-up, the story whose sources it is held to


class FactCheckRequest(Contract):
    statements: list[str]
    posts: dict[str, str]  # the texts that they stand in, by name
    language: Language = "id"
    prompts: dict[str, str] = {}

    @classmethod
    def of(
        cls, statements: Iterable[Statement], posts: dict[str, str], preferences: Preferences
    ) -> Self:
        return cls(
            statements=list(dict.fromkeys(each.text for each in statements)),
            posts=posts,
            language=preferences.language,
            prompts=preferences.prompts,
        )


class CheckResult(Contract):
    length: int
    findings: list[Finding]
    statements: list[Statement] = []

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    @property
    def unchecked(self) -> list[Statement]:
        return [each for each in self.statements if each.verdict == "unchecked"]

    @property
    def verdict(self) -> Verdict | Literal["UNCHECKED"]:
        if self.errors:
            return "FAIL"
        # No rewording can open an article, so that warning asks for no revision.
        if any(finding.code != "unresolved_source" for finding in self.findings):
            return "REWORK"
        return "UNCHECKED" if self.unchecked else "PASS"


Check = Callable[[str], CheckResult]

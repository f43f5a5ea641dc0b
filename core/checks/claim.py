"""One sentence of a caption laid beside its sources, and what a check says of a part of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property

from core.checks.source import Passage, Source
from core.contracts.checks import Finding
from core.facts.reading import Sentence
from core.facts.words import Mention
from core.messages import Message


@dataclass(frozen=True)
class Verdict:
    place: Mention
    support: Passage | None = None
    finding: Finding | None = None


@dataclass(frozen=True)
class Claim:
    sentence: Sentence
    caption: tuple[Sentence, ...]
    source: Source
    zone: tzinfo

    @cached_property
    def likeness(self) -> Counter[Passage]:
        return self.source.likeness(self.sentence.features)

    @cached_property
    def _best(self) -> int:
        return max(self.likeness.values(), default=0)

    def is_near(self, passage: Passage) -> bool:
        """Whether this sentence may well be a retelling of that one."""
        return 2 * self.likeness[passage] >= self._best

    def words(self, place: Mention) -> str:
        return place.of(self.sentence.text).strip(" ,;")

    def supported(self, place: Mention, passages: Iterable[Passage]) -> Verdict:
        """Of the sentences that hold the fact, shows the one most like this one."""
        return Verdict(place, max(passages, key=lambda p: (self.likeness[p], not p.document.given)))

    def fault(self, place: Mention, code: str, message: Message) -> Verdict:
        return Verdict(place, None, content_error(code, message, self.words(place)))


def content_error(code: str, message: Message, words: str = "") -> Finding:
    return Finding(
        layer="content", severity="error", code=code, message=message, words=words, overridable=True
    )


def content_warning(code: str, message: Message, words: str = "") -> Finding:
    return Finding(layer="content", severity="warning", code=code, message=message, words=words)

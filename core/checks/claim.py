"""One sentence of a caption laid beside its sources, and what a check says of a part of it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo
from decimal import Decimal
from functools import cached_property

from core.checks.source import Passage, Source
from core.contracts.checks import Finding
from core.facts.reading import Sentence
from core.facts.words import QUOTATION, Mention, bare, plain
from core.messages import Message

_RATE = re.compile(r"\b(?:kurs|exchange rate)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Ruling:
    finding: Finding
    exact: bool = False  # False: a guess at meaning, which a model's verdict replaces


class Caption:
    """What a check of one sentence needs to know of the others."""

    def __init__(self, text: str, sentences: tuple[Sentence, ...], credited: str) -> None:
        self.credited = bare(credited)
        self.sentences = sentences
        self.quotations = list(QUOTATION.finditer(plain(text)))
        self.values = {amount.value for s in sentences for amount in s.figures.amounts}
        self.terms = {term.key for s in sentences for term in s.terms if not s.in_name(term)}
        self.hedged = any(sentence.hedges for sentence in sentences)
        self.negates = any(sentence.negations for sentence in sentences)
        self.labelled = any(s.is_label(hedge) for s in sentences for hedge in s.hedges)
        self.gives_a_rate = any(_RATE.search(sentence.text) for sentence in sentences)


@dataclass(frozen=True)
class Claim:
    sentence: Sentence
    caption: Caption
    source: Source
    zone: tzinfo
    rate: Decimal | None  # rupiah for a dollar, where a price may be converted

    @cached_property
    def likeness(self) -> Counter[Passage]:
        return self.source.likeness(self.sentence.weights())

    @cached_property
    def best_likeness(self) -> int:
        return max(self.likeness.values(), default=0)

    @cached_property
    def closest(self) -> Passage | None:
        return max(self.likeness, key=self.likeness.__getitem__, default=None)

    def is_near(self, passage: Passage) -> bool:
        """Whether this sentence may well be a retelling of that one."""
        return 2 * self.likeness[passage] >= self.best_likeness

    def words(self, place: Mention) -> str:
        return place.of(self.sentence.text).strip(" ,;")

    def fault(
        self,
        place: Mention,
        code: str,
        message: Message,
        among: Iterable[Passage] = (),
        *,
        exact: bool = False,
    ) -> Ruling:
        """`among` are the source's sentences that may hold what it should have said."""
        prose = (passage for passage in among if not passage.document.given)
        shown = max(prose, key=self.likeness.__getitem__, default=self.closest)
        quote = shown.sentence.text if shown else ""
        return Ruling(content_error(code, message, self.words(place), quote), exact)

    def caution(self, place: Mention, code: str, message: Message) -> Ruling:
        """For weak evidence: an error would block the approval of many a sound caption."""
        return Ruling(content_warning(code, message, self.words(place)))


def content_error(code: str, message: Message, words: str = "", quote: str = "") -> Finding:
    changes = {"severity": "error", "overridable": True, "quote": quote}
    return content_warning(code, message, words).model_copy(update=changes)


def content_warning(code: str, message: Message, words: str = "") -> Finding:
    return Finding(layer="content", severity="warning", code=code, message=message, words=words)

"""A story's sources, read once and indexed for the checks."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from core.contracts.images import Match
from core.facts.clocks import Clock, without_repeats
from core.facts.dates import RELATIVE_DAY
from core.facts.figures import prose
from core.facts.names import initials
from core.facts.reading import Feature, Sentence, read
from core.facts.words import WORD, bare, fold
from core.platforms.mentions import without_mentions
from core.slides.matches import results_in

_SHORT = 8  # sentences, all of which speak of the one piece of news
_GLUED = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")  # feeds lose the space before italics


@dataclass(frozen=True)
class Document:
    text: str
    outlet: str = ""
    published: datetime | None = None
    given: bool = False  # a name or value that the desk vouches for; it makes no claim


@dataclass(frozen=True, eq=False)
class Passage:
    """One sentence of a source."""

    sentence: Sentence
    document: Document


class Source:
    def __init__(self, documents: Iterable[Document]) -> None:
        self.passages = [
            Passage(sentence, document)
            for document in documents
            # A handle is read as no word at all, but a caption may repeat it without its @.
            for text in dict.fromkeys([document.text, without_mentions(document.text)])
            for sentence in _read(text)
        ]
        self.prose = [passage for passage in self.passages if not passage.document.given]
        self.is_short = len(self.prose) <= _SHORT
        self.verbatim = {passage.sentence.bare: passage for passage in reversed(self.prose)}
        self.text = "\n".join(passage.sentence.text for passage in self.passages)
        self.bare = "".join(passage.sentence.bare[:-1] for passage in self.passages) + " "

        figures = [(passage, passage.sentence.figures) for passage in self.passages]
        self.amounts = [(p, amount) for p, found in figures for amount in found.amounts]
        self.days = [(p, day) for p, found in figures for day in found.days]
        self.clocks = list(_dated_clocks(self.passages))
        self.systems = [(p, system) for p, found in figures for system in found.systems]

        self.words: set[str] = set()
        self.short_forms: set[str] = set()  # "gta", for Grand Theft Auto
        self.capitals: set[str] = set()  # short forms that the source itself uses
        self.capitalised: set[str] = set()
        for passage in self.passages:
            self._index_words(passage.sentence)

        self._firm: dict[str, bool] = {}
        self.features: dict[str, list[tuple[Passage, Feature]]] = {}
        for passage in self.prose:
            for feature in passage.sentence.features:
                self.features.setdefault(feature.key, []).append((passage, feature))

    @cached_property
    def results(self) -> list[tuple[Passage, Match]]:
        return [(p, match) for p in self.prose for match in results_in(p.sentence.text)]

    def _index_words(self, sentence: Sentence) -> None:
        for word in WORD.findall(f"{sentence.prose} {_GLUED.sub(' ', sentence.prose)}"):
            self.words.add(fold(word))
            if not word.islower():
                self.capitalised.add(fold(word))
            if sum(map(str.isupper, word)) > 1 and len(word) <= 6:
                self.capitals.add(fold(word))
        for name in sentence.names:
            words = WORD.findall(fold(name.of(sentence.prose)))
            self.short_forms.update(initials(words), map("".join, pairwise(words)))

    def holding(self, quote: str) -> list[Passage]:
        """The sentences that a quotation runs through. Only its words and digits count."""
        wanted, pieces = bare(prose(quote)), [p.sentence.bare[:-1] for p in self.prose]
        start = f"{''.join(pieces)} ".find(wanted) if wanted.strip() else -1
        ends = list(accumulate(map(len, pieces)))
        first, last = bisect(ends, start), bisect(ends, start + len(wanted) - 2)
        return self.prose[first : last + 1] if start >= 0 else []

    def states_firmly(self, key: str) -> bool:
        """Whether this feature stands anywhere outside a hedge or a question."""
        if key not in self._firm:
            self._firm[key] = any(
                not passage.sentence.is_question
                and not any(h.binding and h.scope.holds(feature) for h in passage.sentence.hedges)
                for passage, feature in self.features[key]
            )
        return self._firm[key]

    def likeness(self, weights: dict[str, int]) -> Counter[Passage]:
        """How much of `weights` each sentence has."""
        scores: Counter[Passage] = Counter()
        for key, weight in weights.items():
            for passage in dict.fromkeys(passage for passage, _ in self.features.get(key, ())):
                scores[passage] += weight
        return scores


def _dated_clocks(passages: list[Passage]) -> Iterator[tuple[Passage, Clock]]:
    """In "It is out on May 3. Servers open at 6 p.m. PT", the time takes that date."""
    for previous, passage in zip([None, *passages], passages, strict=False):
        sentence, carried = passage.sentence, None
        if not sentence.figures.clocks:
            continue
        undated = not sentence.figures.days and not RELATIVE_DAY.search(sentence.prose)
        if undated and previous and previous.document is passage.document:
            days = [day for day in previous.sentence.figures.days if day.day]
            carried = days[0] if len(days) == 1 else None
        for clock in without_repeats(sentence.figures.clocks):
            yield passage, replace(clock, day=clock.day or carried)


_read = lru_cache(maxsize=256)(read)


@lru_cache(maxsize=32)
def source_of(documents: tuple[Document, ...]) -> Source:
    return Source(documents)

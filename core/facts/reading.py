"""Reads a text into sentences and all that they state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from core.contracts.base import Language
from core.facts.dates import Day
from core.facts.figures import Figures, find_figures, prose
from core.facts.hedges import Hedge, find_clauses, find_hedges, find_negations
from core.facts.names import Name, find_names, is_title_case
from core.facts.terms import Term, find_terms
from core.facts.words import Mention, bare, language_of
from core.text.sentences import sentence_spans

# Text with no full stops is read in pieces, which keeps every reader's work small.
_PIECE = re.compile(r"\S(?:.{0,700}$|.{0,700}(?=\s)|.{0,700})", re.DOTALL)
# How much it says, when two sentences share one of these, that they speak of the same thing.
FIGURE_WEIGHT, NAME_WEIGHT, WORD_WEIGHT, _SEQUEL_WEIGHT = 100, 60, 50, 20


@dataclass(frozen=True)
class Feature(Mention):
    key: str
    weight: int


@dataclass(frozen=True, eq=False)
class Sentence:
    """Places inside it count from its own start."""

    start: int
    text: str
    language: Language
    headline: bool

    @cached_property
    def prose(self) -> str:
        return prose(self.text)

    @cached_property
    def bare(self) -> str:
        return bare(self.prose)

    @cached_property
    def figures(self) -> Figures:
        return find_figures(self.prose, self.language)

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.figures.rest)

    @cached_property
    def title_case(self) -> bool:
        return is_title_case(self.prose, 1 if self.headline else 5)

    @cached_property
    def terms(self) -> list[Term]:
        return find_terms(self.figures.rest, self.language)

    @cached_property
    def clauses(self) -> list[Mention]:
        return find_clauses(self.prose)

    @cached_property
    def hedges(self) -> list[Hedge]:
        return [
            hedge
            for hedge in find_hedges(self.prose)
            if not (hedge.of(self.prose) in ("Rumors", "Rumours") and self.in_name(hedge))
        ]

    @cached_property
    def negations(self) -> list[Mention]:
        scopes = find_negations(self.prose, self.hedges)
        return [scope for scope in scopes if not self.in_name(scope)]  # No Man's Sky

    @property
    def whole(self) -> Mention:
        return Mention(0, len(self.text))

    def clause_of(self, mention: Mention) -> Mention:
        return next(clause for clause in self.clauses if clause.holds(mention))

    @property
    def is_question(self) -> bool:
        return "?" in self.text[-6:]

    def is_label(self, mention: Mention) -> bool:
        """As the RUMOR of "RUMOR: ..." or "[RUMOR] ..." is."""
        return mention.start < 12 and self.prose.startswith(
            (":", "]", " -", " |", "!"), mention.end
        )

    def in_name(self, mention: Mention) -> bool:
        """Whether this word belongs to a name, and so does not mean what it says."""
        return not self.title_case and any(
            name.holds(mention) and not (name.opens and name.start == mention.start)
            for name in self.names
        )

    @cached_property
    def features(self) -> list[Feature]:
        return sorted(self._features(), key=lambda feature: feature.start)

    def features_in(self, stretch: Mention) -> list[Feature]:
        return [feature for feature in self.features if stretch.holds(feature)]

    def weights(self, stretch: Mention | None = None) -> dict[str, int]:
        """Each feature of the sentence, or of a stretch of it, once and at its heaviest."""
        heaviest: dict[str, int] = {}
        for feature in self.features_in(stretch) if stretch else self.features:
            heaviest[feature.key] = max(heaviest.get(feature.key, 0), feature.weight)
        return heaviest

    def shares(self, weights: dict[str, int], stretch: Mention | None = None) -> int:
        """How much of another sentence's `weights` stands in this one."""
        return sum(weights.get(key, 0) for key in self.weights(stretch))

    def _features(self) -> Iterator[Feature]:
        figures = self.figures
        for system in figures.systems:
            weight = FIGURE_WEIGHT if len(system.vouches_for) > 1 else NAME_WEIGHT
            yield Feature(system.start, system.end, f"on {system.name}", weight)
        for day in figures.days:
            yield Feature(day.start, day.end, day_key(day), FIGURE_WEIGHT)
        for amount in figures.amounts:
            if not amount.figurative:
                weight = _SEQUEL_WEIGHT if amount.labels and not amount.unit else FIGURE_WEIGHT
                value = amount.value if isinstance(amount.value, str) else float(amount.value)
                yield Feature(amount.start, amount.end, f"#{value}", weight)
        # A title counts once, however many words it has.
        names = [] if self.title_case else self.names
        share = {
            word.start: NAME_WEIGHT // len(name.words) for name in names for word in name.words
        }
        for term in self.terms:
            yield Feature(term.start, term.end, term.key, share.get(term.start, WORD_WEIGHT))


def day_key(day: Day) -> str:
    return f"at {day.month} {day.day}" if day.month else f"at {day.weekday} {day.season}"


def read(text: str, *, headline: bool = False) -> tuple[Sentence, ...]:
    language = language_of(text)
    return tuple(
        Sentence(start + piece.start(), piece[0], language, headline)
        for start, end in sentence_spans(text)
        for piece in _PIECE.finditer(text[start:end])
    )

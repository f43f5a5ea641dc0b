"""How alike every two reports are, among those that are screened together."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from core.stories.news_item import NewsItem, Vectors
from core.stories.words import rarity

# News at large counts as this many reports beside those at hand.
BACKGROUND_REPORTS = 300


class Field:
    def __init__(self, reports: Sequence[NewsItem]) -> None:
        self.reports = reports
        self.mentions = Counter(term for report in reports for term in report.terms)
        total = len(reports) + BACKGROUND_REPORTS
        self.weight = {
            term: math.log(total / (count + BACKGROUND_REPORTS * math.exp(-rarity(term))))
            for term, count in self.mentions.items()
        }
        self.words = self._cosines([report.terms for report in reports])
        self.has_meaning = all(report.vector is not None for report in reports)

    @cached_property
    def meaning(self) -> Vectors:
        vectors = np.array([report.vector for report in self.reports], np.float32)
        return vectors @ vectors.T

    @cached_property
    def likeness(self) -> Vectors:
        """Words and meaning together; a report's likeness to itself is 0."""
        likeness = self.words.copy()
        if self.has_meaning:
            likeness = 0.6 * likeness + 0.4 * self.meaning
        np.fill_diagonal(likeness, 0)
        return likeness

    def total(self, terms: Iterable[str]) -> float:
        return math.fsum(self.weight[term] for term in terms)

    def _cosines(self, bags: Sequence[Mapping[str, float]]) -> Vectors:
        postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, bag in enumerate(bags):
            weighted = {term: count * self.weight[term] for term, count in bag.items()}
            length = math.hypot(*weighted.values())
            for term, value in weighted.items():
                if self.mentions[term] > 1 and length:
                    postings[term].append((index, value / length))
        cosines = np.zeros((len(bags), len(bags)), np.float32)
        for posting in postings.values():
            rows, values = map(np.array, zip(*posting, strict=True))
            cosines[rows[:, None], rows] += values[:, None] * values
        return cosines

"""Gives reports their vectors and their chances of each kind."""

from collections.abc import Callable, Sequence

import numpy as np

from core.stories.fitted import fitted
from core.stories.kind import kind_chances
from core.stories.news_item import NewsItem, Vectors

Encode = Callable[[Sequence[str]], Vectors]

# Unrelated sentences. They show which model this is, and how alike it finds everything.
PROBES = (
    "A racing game has been delayed until spring.",
    "The best swords, and where to find them.",
    "A chip maker raises the price of memory.",
    "The champions lost the final on Sunday.",
    "An actor joins the cast of a fantasy film.",
    "Workers at the publisher vote to form a union.",
    "This puzzle about cats is a quiet delight.",
    "A court fines the store over refunds.",
)


class Meaning:
    def __init__(self, encode: Encode) -> None:
        self._encode = encode
        probes = encode(PROBES)
        known = np.array(fitted("kind")["probe"])
        self._is_fitted = probes[0].shape == known.shape and probes[0] @ known > 0.95
        self._centre = probes.mean(axis=0)

    def embed(self, reports: Sequence[NewsItem]) -> None:
        vectors = self._encode([report.gist for report in reports])
        if not self._is_fitted:
            # Some models score any two texts 0.8. Centred, they read like the one we fitted on.
            vectors = vectors - self._centre
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        for report, vector in zip(reports, vectors, strict=True):
            report.vector = vector
            report.kinds = kind_chances(report, vector if self._is_fitted else None)


def read(reports: Sequence[NewsItem], meaning: Meaning | None) -> None:
    """Works out only what a report still lacks."""
    if meaning and (unread := [report for report in reports if report.vector is None]):
        meaning.embed(unread)
    for report in reports:
        if report.kinds is None:
            report.kinds = kind_chances(report, None)

"""Picks, from all that we have drafted, the stories that new reports may be about."""

import heapq
import math
from collections.abc import Iterable, Sequence

from core.stories import rules
from core.stories.features import NEIGHBOURS
from core.stories.field import Field
from core.stories.news_item import NewsItem
from core.stories.pairs import BLOCK

# Weighing takes memory by the square of the reports, so a month of drafts cannot all take part.
MOST_RECALLED = 400


def recall(new: Sequence[NewsItem], drafted: Iterable[Sequence[NewsItem]]) -> set[int]:
    """`drafted` comes in batches, and only one is held at a time."""
    closeness: dict[int, float] = {}
    for batch in drafted:
        for start in range(0, len(new), BLOCK):
            for report, value in _closeness(new[start : start + BLOCK], batch).items():
                story = report.story or 0
                closeness[story] = max(value, closeness.get(story, value))
    count = min(MOST_RECALLED, NEIGHBOURS * len(new))
    return set(heapq.nlargest(count, closeness, key=closeness.__getitem__))


def _closeness(new: Sequence[NewsItem], old: Sequence[NewsItem]) -> dict[NewsItem, float]:
    """Of each old report to the likest new one. A shared link counts above any wording."""
    reports = [*new, *old]
    likest = Field(reports).likeness[: len(new), len(new) :].max(axis=0)
    found = dict(zip(old, likest.tolist(), strict=True))
    for a, b, _ in rules.linked(reports):
        if (a in found) != (b in found):
            found[a if a in found else b] = math.inf
    return found

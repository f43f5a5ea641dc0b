"""Joins reports into stories by average linkage. Stories that exist are never merged or split."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from core.stories.pairs import Pair
from core.stories.report import Report
from core.stories.rules import may_be_rewrite

SAME_STORY = 0.35
MOST_BORDERLINE = 30


def group(reports: Sequence[Report], pairs: Iterable[Pair]) -> dict[Report, int]:
    """The story of each report. A story that is new gets a negative number."""
    first = {report: report.story or -place for place, report in enumerate(reports, start=1)}
    clusters = _Clusters(first.values())
    ranked = sorted(pairs, key=lambda pair: -pair.chance)
    for pair in ranked:
        clusters.link(first[pair.a], first[pair.b], pair)
    for pair in ranked:
        if pair.certain:
            clusters.merge(clusters.find(first[pair.a]), clusters.find(first[pair.b]))
    clusters.merge_likeliest()
    return {report: clusters.find(cluster) for report, cluster in first.items()}


def borderline(pairs: Iterable[Pair]) -> list[Pair]:
    """The pairs on which a language model's word is worth most."""

    def doubt(pair: Pair) -> float:
        if may_be_rewrite(pair.a, pair.b):
            return 2 + pair.chance
        return 1 - abs(pair.chance - SAME_STORY) if 0.12 < pair.chance < 0.65 else 0

    unsure = [pair for pair in pairs if not pair.certain and not pair.apart and doubt(pair)]
    return heapq.nlargest(MOST_BORDERLINE, unsure, key=doubt)


class _Clusters:
    def __init__(self, first: Iterable[int]) -> None:
        self.sizes = Counter(first)
        self.totals: defaultdict[int, dict[int, float]] = defaultdict(dict)
        self.merged_into: dict[int, int] = {}

    def link(self, a: int, b: int, pair: Pair) -> None:
        total = self.totals[a].get(b, 0) + (float("-inf") if pair.apart else pair.chance)
        self.totals[a][b] = self.totals[b][a] = total

    def find(self, cluster: int) -> int:
        while cluster in self.merged_into:
            cluster = self.merged_into[cluster]
        return cluster

    def merge(self, a: int, b: int) -> int | None:
        kept, gone = max(a, b), min(a, b)
        if kept == gone or gone > 0 or self.totals[kept].get(gone, 0) < 0:
            return None
        self.merged_into[gone] = kept
        self.sizes[kept] += self.sizes.pop(gone)
        for other, total in self.totals.pop(gone, {}).items():
            del self.totals[other][gone]
            if other != kept:
                total += self.totals[kept].get(other, 0)
                self.totals[kept][other] = self.totals[other][kept] = total
        return kept

    def merge_likeliest(self) -> None:
        queue = [entry for cluster in list(self.totals) for entry in self._entries(cluster)]
        heapq.heapify(queue)
        while queue:
            average, a, b = heapq.heappop(queue)
            stale = a not in self.sizes or b not in self.sizes or self._average(a, b) != -average
            if not stale and (kept := self.merge(a, b)):
                for entry in self._entries(kept):
                    heapq.heappush(queue, entry)

    def _entries(self, a: int) -> list[tuple[float, int, int]]:
        averages = ((self._average(a, b), b) for b in self.totals[a])
        return [(-average, a, b) for average, b in averages if average >= SAME_STORY]

    def _average(self, a: int, b: int) -> float:
        return self.totals[a][b] / (self.sizes[a] * self.sizes[b])

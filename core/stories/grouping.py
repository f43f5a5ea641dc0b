"""Joins reports into stories by average linkage. Stories that exist are never merged or split."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product, starmap

from core.stories.news_item import NewsItem
from core.stories.pairs import MOST_WEIGHED, Pair, as_filed, spokesmen, weigh
from core.stories.rules import may_be_rewrite
from core.stories.subjects import only_names_differ, subjects_differ

SAME_STORY = 0.35
MOST_BORDERLINE = 30
CROWD = 9  # reports
SPOKESMEN = 5
MOST_ROUNDS = 6


def group(reports: Sequence[NewsItem], pairs: Sequence[Pair]) -> dict[NewsItem, int]:
    """The story of each report. A story that is new gets a negative number.

    Where many report one event, each sees only the few most like it, and they gather in several
    crowds. So each crowd is weighed again through a few of its reports, until none merges.
    """
    before = as_filed(reports)
    grouped = _merged(before, spokesmen(before), pairs)
    apart = [pair for pair in pairs if pair.apart]
    for _ in range(MOST_ROUNDS):
        sizes = Counter(grouped.values())
        grown = {story for report, story in grouped.items() if story != before[report]}
        if not (crowds := {story for story in grown if sizes[story] >= CROWD}):
            break
        ends = ({grouped[pair.a], grouped[pair.b]} for pair in pairs)
        near = crowds.union(*(both for both in ends if both & crowds))
        heard = spokesmen(grouped, SPOKESMEN)
        pairs = weigh(heard, about={report for report in heard if grouped[report] in near})
        before, grouped = grouped, _merged(grouped, heard, [*pairs, *apart])
    return grouped


def _merged(
    first: Mapping[NewsItem, int], weighed: Sequence[NewsItem], pairs: Sequence[Pair]
) -> dict[NewsItem, int]:
    clusters = _Clusters({report: first[report] for report in weighed})
    ranked = [pair for pair in pairs if first[pair.a] != first[pair.b]]
    ranked.sort(key=lambda pair: -pair.chance)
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
    def __init__(self, first: Mapping[NewsItem, int]) -> None:
        self.members: dict[int, list[NewsItem]] = {}
        for report, cluster in first.items():
            self.members.setdefault(cluster, []).append(report)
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
        self.members[kept] += self.members.pop(gone)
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
            stale = not {a, b} <= self.members.keys() or self._average(a, b) != -average
            if not stale and not self._subjects_differ(a, b) and (kept := self.merge(a, b)):
                for entry in self._entries(kept):
                    heapq.heappush(queue, entry)

    def _subjects_differ(self, a: int, b: int) -> bool:
        """A round-up resembles the reports of each game in it, and must not join them."""
        ours, theirs = (self.members[cluster][:MOST_WEIGHED] for cluster in (a, b))
        differing = [pair for pair in product(ours, theirs) if subjects_differ(*pair)]
        # A name is sometimes misread, so it takes most of the pairs, or one plain case.
        most = 2 * len(differing) > len(ours) * len(theirs)
        return most or any(starmap(only_names_differ, differing))

    def _entries(self, a: int) -> list[tuple[float, int, int]]:
        averages = ((self._average(a, b), b) for b in self.totals[a])
        return [(-average, a, b) for average, b in averages if average >= SAME_STORY]

    def _average(self, a: int, b: int) -> float:
        return self.totals[a][b] / (len(self.members[a]) * len(self.members[b]))

"""Finds the pairs of reports that may be one story, and gives each its chance."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from core.stories import rules
from core.stories.features import features, neighbours
from core.stories.field import Field
from core.stories.fitted import fitted
from core.stories.news_item import NewsItem
from core.stories.subjects import subjects_differ

# New reports are weighed a block at a time against those nearest in time, so work grows in
# step with their number and not with the store.
BLOCK = 600
CONTEXT = 1200
MOST_WEIGHED = 8  # of the reports of one story
WINDOW = timedelta(hours=72)
# Among few reports, rarity and neighbours say little, and other weights apply.
FEW, MANY = 12, 150
LINK_ODDS = 4.0
LATE_ODDS = 0.4
NAME_ALONE_ODDS = {False: 0.05, True: 0.3}  # without and with meaning
NEGLIGIBLE = 0.01


@dataclass
class Pair:
    a: NewsItem
    b: NewsItem
    chance: float
    certain: bool = False
    apart: bool = False  # related perhaps, but never one story

    def settle(self, same: bool) -> None:
        """On a language model's word. Told apart, one may still follow up the other."""
        self.certain, self.apart = same, not same
        if same:
            self.chance = 1


def spokesmen(stories: Mapping[NewsItem, int], most: int = MOST_WEIGHED) -> list[NewsItem]:
    """A few reports of each story, spread from its first to its latest.

    A large story would otherwise fill all of a report's neighbours, and make its own name common.
    """
    members: defaultdict[int, list[NewsItem]] = defaultdict(list)
    for report, story in stories.items():
        members[story].append(report)
    chosen: set[NewsItem] = set()
    for reports in members.values():
        reports.sort(key=lambda report: (report.at, report.id))
        count = min(most, len(reports))
        chosen.update(reports[n * (len(reports) - 1) // max(count - 1, 1)] for n in range(count))
    return [report for report in stories if report in chosen]


def as_filed(reports: Sequence[NewsItem]) -> dict[NewsItem, int]:
    """The story of each report. One that is still to be placed has a negative number of its own."""
    return {report: report.story or -place for place, report in enumerate(reports, start=1)}


def weigh(reports: Sequence[NewsItem], about: Set[NewsItem] | None = None) -> list[Pair]:
    """Every pair holds a report that is still to be placed, and one of `about` if that is given."""
    chances: dict[tuple[NewsItem, NewsItem], float] = {}
    for block, context in _blocks(spokesmen(as_filed(reports))):
        if about is None or not about.isdisjoint(block):
            chances |= _chances([*block, *context], len(block), about)
    proven = set()
    for a, b, proof in rules.linked(reports):
        if None in (a.story, b.story) and (a.address == b.address or _in_reach(a, b)):
            key = _ordered(a, b)
            chances[key] = _times_odds(chances.get(key, NEGLIGIBLE), LINK_ODDS)
            if proof:
                proven.add(key)
    pairs = []
    for (a, b), chance in chances.items():
        certain = (a, b) in proven or rules.is_reprint(a, b)
        possible = certain or chance > NEGLIGIBLE or rules.may_be_rewrite(a, b)
        if possible and not rules.are_unrelated(a, b) and (certain or not subjects_differ(a, b)):
            pairs.append(Pair(a, b, 1 if certain else chance, certain, rules.one_denies(a, b)))
    return pairs


def _blocks(reports: Sequence[NewsItem]) -> Iterator[tuple[list[NewsItem], list[NewsItem]]]:
    remembered = [report for report in reports if report.remembered]
    earlier = [report for report in reports if report.story and not report.remembered]
    new = sorted((report for report in reports if not report.story), key=lambda r: (r.at, r.id))
    for start in range(0, len(new), BLOCK):
        block = new[start : start + BLOCK]
        first, last = block[0].at, block[-1].at
        near = [report for report in earlier if first - WINDOW <= report.at <= last + WINDOW]
        near.sort(key=lambda report: max(first - report.at, report.at - last))
        yield block, [*near[:CONTEXT], *remembered]
        earlier += block


def _chances(
    reports: list[NewsItem], new: int, about: Set[NewsItem] | None
) -> dict[tuple[NewsItem, NewsItem], float]:
    field = Field(reports)
    near = neighbours(field)
    found = {(min(a, b), max(a, b)) for a, row in enumerate(near) for b in row}
    if about is not None:
        found = {(a, b) for a, b in found if reports[a] in about or reports[b] in about}
    pairs = sorted((a, b) for a, b in found if a < new and _in_reach(reports[a], reports[b]))
    if not pairs:
        return {}
    heads = fitted("pairs")["meaning" if field.has_meaning else "words"]
    crowd = np.clip(math.log(len(reports) / FEW) / math.log(MANY / FEW), 0, 1)
    weights = crowd * np.array(heads["many"]) + (1 - crowd) * np.array(heads["few"])
    logits = features(field, near, pairs) @ weights[1:] + weights[0]
    chances = {}
    for (first, second), chance in zip(pairs, 1 / (1 + np.exp(-logits)), strict=True):
        a, b = reports[first], reports[second]
        factor = LATE_ODDS if abs(a.at - b.at) > WINDOW else 1
        if crowd < 1 and rules.share_only_names(a, b):  # in a crowd, the weights see to this
            factor *= NAME_ALONE_ODDS[field.has_meaning] ** (1 - crowd)
        chances[_ordered(a, b)] = _times_odds(chance, factor)
    return chances


def _in_reach(a: NewsItem, b: NewsItem) -> bool:
    return a.remembered or b.remembered or abs(a.at - b.at) <= WINDOW


def _ordered(a: NewsItem, b: NewsItem) -> tuple[NewsItem, NewsItem]:
    return (a, b) if a.id < b.id else (b, a)


def _times_odds(chance: float, factor: float) -> float:
    return float(chance * factor / (chance * factor + 1 - chance))

"""Where new reports go, given what we have drafted and posted."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.contracts.stories import Novelty
from core.messages import Message
from core.stories.changes import changes, denials
from core.stories.pairs import Pair
from core.stories.report import Report

# A later development reads less like the first report than a rehash does, and a denial least.
FOLLOWS_FROM = 0.15
DENIES_FROM = 0.04


@dataclass(frozen=True)
class Standing:
    drafted: bool = False
    posted: bool = False
    novelty: Novelty = Novelty.NEW
    related: int | None = None


@dataclass(frozen=True)
class Placement:
    """Stories are named by one of their reports, which stays true if an editor merges them."""

    reports: list[Report]
    joins: Report | None = None  # None: they start a story, as the rest describes
    novelty: Novelty = Novelty.NEW
    related: Report | None = None
    changes: list[Message] = field(default_factory=list)


def place(
    grouped: Mapping[Report, int], pairs: Sequence[Pair], standings: Mapping[int, Standing]
) -> list[Placement]:
    placer = _Placer(grouped, pairs, standings)
    return [each for story in list(placer.new) for each in placer.place(story) if each.reports]


class _Placer:
    def __init__(
        self,
        grouped: Mapping[Report, int],
        pairs: Sequence[Pair],
        standings: Mapping[int, Standing],
    ) -> None:
        self.standings = defaultdict(Standing, standings)
        self.old: defaultdict[int, list[Report]] = defaultdict(list)
        self.new: defaultdict[int, list[Report]] = defaultdict(list)
        for report, story in grouped.items():
            (self.old if report.story else self.new)[story].append(report)
        self.near: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
        for pair in pairs:
            a, b = grouped[pair.a], grouped[pair.b]
            if a != b and pair.chance >= DENIES_FROM:
                self.near[a].append((pair.chance, b))
                self.near[b].append((pair.chance, a))

    def place(self, story: int) -> Iterator[Placement]:
        new = self.new[story]
        if story < 0:
            yield self._start(story)
        elif not (ours := self._ours(story)):
            yield Placement(new, joins=self.old[story][0])
        else:
            moved_on = [report for report in new if changes(self.old[ours], [report])]
            yield self._follow(ours, moved_on)
            yield from self._repeat(ours, story, [each for each in new if each not in moved_on])

    def _ours(self, story: int) -> int | None:
        """The drafted story that this one is, or repeats."""
        standing = self.standings[story]
        if standing.drafted:
            return story
        repeated = standing.related if standing.novelty is Novelty.DUPLICATE else None
        return repeated if repeated and self.old[repeated] else None

    def _start(self, story: int) -> Placement:
        new = self.new[story]
        likest = sorted(self.near[story], reverse=True)
        for chance, other in likest:
            if ours := self._ours(other):
                compare = changes if chance >= FOLLOWS_FROM else denials
                if compare(self.old[ours], new):
                    return self._follow(ours, new)
        # Whoever goes on to draft the claim must know that it has been denied.
        for chance, other in likest:
            claim = self.old[other] or self.new[other]
            if chance >= FOLLOWS_FROM and (denied := denials(claim, new)):
                return Placement(new, related=claim[0], changes=denied)
        return Placement(new)

    def _follow(self, ours: int, reports: list[Report]) -> Placement:
        if not reports:
            return Placement([])
        for earlier in self._relating(ours, Novelty.FOLLOW_UP):
            if not changes([*self.old[ours], *earlier], reports) and not denials(reports, earlier):
                return Placement(reports, joins=earlier[0])
        found = changes(self.old[ours], reports)
        return Placement(reports, None, Novelty.FOLLOW_UP, self.old[ours][0], found)

    def _repeat(self, ours: int, story: int, reports: list[Report]) -> Iterator[Placement]:
        """Until we post, more reports are more sources. After, only a source's own rewrite is."""
        outlets = {report.outlet for report in self.old[ours]}
        posted = self.standings[ours].posted
        own = [report for report in reports if not posted or report.outlet in outlets]
        yield Placement(own, joins=self.old[ours][0])
        rest = [report for report in reports if report not in own]
        earlier = (
            self.old[story]
            if story != ours
            else next(self._relating(ours, Novelty.DUPLICATE), None)
        )
        yield Placement(rest, earlier[0] if earlier else None, Novelty.DUPLICATE, self.old[ours][0])

    def _relating(self, ours: int, novelty: Novelty) -> Iterator[list[Report]]:
        for story, standing in list(self.standings.items()):
            if (standing.related, standing.novelty) == (ours, novelty) and self.old[story]:
                yield self.old[story]

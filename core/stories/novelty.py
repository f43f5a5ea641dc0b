"""Where new reports go, given what we have drafted and posted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.contracts.changes import Change, Relation
from core.contracts.stories import Novelty
from core.stories.cases import CLOSE_FROM, Case, open_cases
from core.stories.changes import adds_nothing, disagreement
from core.stories.contradictions import denies
from core.stories.news_item import NewsItem
from core.stories.pairs import Pair
from core.stories.telling import Texts

Judge = Callable[[list[Case]], None]


@dataclass(frozen=True)
class Standing:
    drafted: bool = False
    posted: bool = False
    discarded: bool = False
    novelty: Novelty = Novelty.NEW
    related: int | None = None
    change: Change | None = None


@dataclass(frozen=True)
class Placement:
    """Stories are named by one of their reports, which stays true if an editor merges them."""

    reports: list[NewsItem]
    joins: NewsItem | None = None  # None: they start a story, as the rest describes
    novelty: Novelty = Novelty.NEW
    related: NewsItem | None = None
    change: Change | None = None


def place(
    grouped: Mapping[NewsItem, int],
    pairs: Sequence[Pair],
    standings: Mapping[int, Standing],
    judge: Judge,
) -> list[Placement]:
    """`judge` is called once, and may settle any of the cases."""
    placer = _Placer(grouped, pairs, standings)
    leads_to = {story: ours for story in list(placer.old) if (ours := placer.leads_to(story))}
    drafted = {story: placer.old[story] for story in leads_to.values()}
    cases = open_cases(grouped, pairs, drafted, leads_to, placer.texts)
    judge(cases)
    return [each for each in placer.place(cases) if each.reports]


class _Placer:
    def __init__(
        self,
        grouped: Mapping[NewsItem, int],
        pairs: Sequence[Pair],
        standings: Mapping[int, Standing],
    ) -> None:
        self.grouped, self.texts = grouped, Texts()
        self.standings = defaultdict(Standing, standings)
        self.old: defaultdict[int, list[NewsItem]] = defaultdict(list)
        self.new: defaultdict[int, list[NewsItem]] = defaultdict(list)
        for report, story in sorted(grouped.items(), key=lambda each: (each[0].at, each[0].id)):
            (self.old if report.story else self.new)[story].append(report)
        self.near: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for pair in sorted(pairs, key=lambda pair: -pair.chance):
            a, b = grouped[pair.a], grouped[pair.b]
            if a != b and pair.chance >= CLOSE_FROM:
                self.near[a].setdefault(b, pair.chance)
                self.near[b].setdefault(a, pair.chance)

    def leads_to(self, story: int) -> int | None:
        """The drafted story that this one is, repeats or follows up."""
        standing = self.standings[story]
        if standing.drafted:
            return story
        related = standing.related
        if standing.novelty is Novelty.NEW or not related or not self.old[related]:
            return None
        return related if self.standings[related].drafted else None

    def place(self, cases: Sequence[Case]) -> Iterator[Placement]:
        of_report: defaultdict[NewsItem, list[Case]] = defaultdict(list)
        for each in cases:
            of_report[each.later].append(each)
        following: defaultdict[tuple[int, Relation], dict[NewsItem, Change]] = defaultdict(dict)
        repeating: defaultdict[int, list[NewsItem]] = defaultdict(list)
        for story, reports in list(self.new.items()):
            rest = []
            for report in reports:
                case = self._deciding(of_report[report])
                if case and case.change:
                    following[case.story, case.change.relation][report] = case.change
                elif case:
                    repeating[case.story].append(report)
                else:
                    rest.append(report)
            yield from self._apart_from_ours(story, rest, of_report, following)
        for (ours, _), changes in following.items():
            yield from self._follow(ours, changes, repeating)
        for ours, reports in repeating.items():
            yield from self._repeat(ours, reports)

    def _deciding(self, cases: Sequence[Case]) -> Case | None:
        """The case that makes a report a follow-up or a repeat, if one does."""
        repeats = [case for case in cases if self._is_repeat(case)]
        # Where we have already told the change ourselves, it is no news.
        told = {self.standings[case.story].related for case in repeats}
        changing = [case for case in cases if case.change and case.story not in told]
        # A post that can still be held comes first.
        changing.sort(key=lambda case: self._is_over(case.story))
        return next(iter([*changing, *repeats]), None)

    def _is_over(self, story: int) -> bool:
        return self.standings[story].posted or self.standings[story].discarded

    def _is_repeat(self, case: Case) -> bool:
        if case.relation or case.change:
            return case.relation is Relation.SAME
        home = self.grouped[case.later]
        repeating = self.standings[home].novelty is Novelty.DUPLICATE
        if home != case.story and not (repeating and self.leads_to(home) == case.story):
            return False
        # Nobody looks at a discarded story again, so whatever might be news needs its own card.
        return not self.standings[case.story].discarded or adds_nothing(
            self.texts.telling(case.ours), self.texts.telling([case.later])
        )

    def _apart_from_ours(
        self,
        story: int,
        reports: list[NewsItem],
        cases: Mapping[NewsItem, list[Case]],
        following: Mapping[tuple[int, Relation], dict[NewsItem, Change]],
    ) -> Iterator[Placement]:
        """Places what is left of a group once its follow-ups and repeats are taken out."""
        if not reports:
            return
        standing = self.standings[story]
        judged = any(case.relation for report in reports for case in cases[report])
        follows = standing.novelty is Novelty.FOLLOW_UP
        if standing.drafted or standing.novelty is Novelty.DUPLICATE or (follows and judged):
            yield Placement(reports)
            return
        if story < 0 and not judged:
            # One event is one story, though only some of its reports showed what it changes.
            for changes in following.values():
                if change := next((changes[r] for r in self.new[story] if r in changes), None):
                    changes.update(dict.fromkeys(reports, change))
                    return
        yield from self._undrafted(story, reports)

    def _undrafted(self, story: int, reports: list[NewsItem]) -> Iterator[Placement]:
        """Whoever goes on to draft a claim must know that it is disputed."""
        old = self.old[story]
        agreeing = [] if old else reports[:1]
        disputing: dict[NewsItem, Change] = {}
        for report in reports[len(agreeing) :]:
            if change := self._disagreement([*old, *agreeing], report):
                disputing[report] = change
            else:
                agreeing.append(report)
        if old:
            yield Placement(agreeing, joins=old[0])
        else:
            yield self._start(story, agreeing)
        if disputing:
            first, change = next(iter(disputing.items()))
            earlier = self._saying_the_same(story, Novelty.NEW, first, change)
            joins = self.old[earlier][0] if earlier else None
            yield Placement(list(disputing), joins, related=(old or agreeing)[0], change=change)

    def _start(self, story: int, reports: list[NewsItem]) -> Placement:
        for other in self.near[story]:
            claim = self.old[other] or self.new[other]
            if self.leads_to(other) or not denies(self.texts.telling(reports[:1])):
                continue
            if change := self._disagreement(claim, reports[0]):
                return Placement(reports, related=claim[0], change=change)
        return Placement(reports)

    def _disagreement(self, earlier: list[NewsItem], report: NewsItem) -> Change | None:
        return disagreement(self.texts.telling(earlier), self.texts.telling([report]), close=True)

    def _follow(
        self,
        ours: int,
        changes: dict[NewsItem, Change],
        repeating: defaultdict[int, list[NewsItem]],
    ) -> Iterator[Placement]:
        started: list[Placement] = []
        for report, change in sorted(changes.items(), key=lambda each: not each[1].established):
            if earlier := self._saying_the_same(ours, Novelty.FOLLOW_UP, report, change):
                if self.standings[earlier].drafted:
                    repeating[earlier].append(report)
                else:
                    yield Placement([report], joins=self.old[earlier][0], change=change)
            elif fellow := next((p for p in started if self._is_fellow(p, report)), None):
                fellow.reports.append(report)
            else:
                started.append(
                    Placement([report], None, Novelty.FOLLOW_UP, self.old[ours][0], change)
                )
        yield from started

    def _is_fellow(self, started: Placement, report: NewsItem) -> bool:
        denial = started.change and started.change.relation is Relation.DENIAL
        return bool(denial) or not self._disagreement(started.reports, report)

    def _saying_the_same(
        self, claim: int, novelty: Novelty, report: NewsItem, change: Change
    ) -> int | None:
        """The story that already brings this change to the claim."""
        home = self.grouped[report]
        for story in self._relating(claim, novelty):
            known = self.standings[story].change
            if not known or known.relation is not change.relation:
                continue
            # A doubt that proved idle may have been waved through, and must not swallow a real one.
            alike = story == home or story in self.near[home]
            alike = alike or (known.established and change.relation is not Relation.CHANGED_FACT)
            if alike and not self._disagreement(self.old[story], report):
                return story
        return None

    def _repeat(self, ours: int, reports: list[NewsItem]) -> Iterator[Placement]:
        """Until we post, more reports are more sources. After, only a source's own rewrite is."""
        outlets = {report.outlet for report in self.old[ours]}
        own = [each for each in reports if not self._is_over(ours) or each.outlet in outlets]
        yield Placement(own, joins=self.old[ours][0])
        earlier = next(self._relating(ours, Novelty.DUPLICATE), None)
        joins = self.old[earlier][0] if earlier else None
        rest = [report for report in reports if report not in own]
        yield Placement(rest, joins, Novelty.DUPLICATE, self.old[ours][0])

    def _relating(self, claim: int, novelty: Novelty) -> Iterator[int]:
        for story, standing in list(self.standings.items()):
            if (standing.related, standing.novelty) == (claim, novelty) and self.old[story]:
                yield story

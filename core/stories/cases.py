"""Pairs each new report with the stories of ours that it may bear on."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.contracts.changes import Change, Judgement, Relation
from core.facts.dates import MONTH_NUMBERS
from core.stories.changes import MAX_WORDS_CHARS, suspected
from core.stories.kind import is_routine
from core.stories.news_item import NewsItem
from core.stories.pairs import Pair
from core.stories.subjects import share_a_subject, subjects_differ
from core.stories.telling import Texts
from core.stories.words import rarity, stem

# A later development reads less like the first report than a rehash does, and a denial least.
CLOSE_FROM = 0.15
RELATED_FROM = 0.04
# The share of our headline, weighted by rarity, that a report must take up to be looked at.
ECHO_FROM = 0.3
CLOSE_ECHO = 0.6
MOST_STORIES = 2  # for each report

_MONTHS = {stem(month) for month in MONTH_NUMBERS}


@dataclass(eq=False)
class Case:
    later: NewsItem
    story: int
    ours: list[NewsItem]
    likeness: float  # 1 where grouping made them one story
    change: Change | None = None
    relation: Relation | None = None  # a language model's word

    def settle(self, judgement: Judgement) -> None:
        self.relation, words = judgement.relation, judgement.quote[:MAX_WORDS_CHARS]
        found = Change(relation=judgement.relation, words=words, established=True)
        self.change = found if judgement.relation.is_change else None


def open_cases(
    grouped: Mapping[NewsItem, int],
    pairs: Sequence[Pair],
    ours: Mapping[int, list[NewsItem]],
    leads_to: Mapping[int, int],
    texts: Texts,
) -> list[Case]:
    """Each with the change that its wording suggests, the most pressing first.

    `leads_to` has the story of ours that each story is, repeats or follows up.
    """
    chances: defaultdict[NewsItem, dict[int, float]] = defaultdict(dict)
    for pair in pairs:
        for later, earlier in ((pair.a, pair.b), (pair.b, pair.a)):
            if story := leads_to.get(earlier.story or 0):
                chances[later][story] = max(pair.chance, chances[later].get(story, 0))
    naming: defaultdict[str, list[tuple[int, NewsItem]]] = defaultdict(list)
    for story, reports in ours.items():
        for report in reports:
            for name in report.words.names.intersection(report.words.title):
                naming[name].append((story, report))
    cases = []
    for later in (report for report in grouped if not report.story):
        chance = chances[later]
        if home := leads_to.get(grouped[later]):
            chance[home] = 1
        echo: defaultdict[int, float] = defaultdict(float)
        for story, report in (each for term in later.terms for each in naming.get(term, ())):
            echo[story] = max(echo[story], _echo(report, later))
        near = {story for story in chance if chance[story] >= RELATED_FROM}
        near |= {story for story in echo if echo[story] >= ECHO_FROM}
        found = [
            Case(later, story, ours[story], max(chance.get(story, 0), echo[story] * CLOSE_FROM))
            for story in sorted(near)
            if story == home or any(_may_concern(report, later) for report in ours[story])
        ]
        for case in heapq.nlargest(MOST_STORIES, found, key=lambda case: case.likeness):
            close = case.likeness >= CLOSE_FROM or echo[case.story] >= CLOSE_ECHO
            # A model can tell what a distant report is about. Wording cannot.
            readable = close or echo[case.story] >= ECHO_FROM
            alike = sum(_same_subject(each, later) for each in case.ours)
            if case.story == home or (readable and 2 * alike >= len(case.ours)):
                told = texts.telling(case.ours), texts.telling([later])
                case.change = suspected(*told, close=close)
            cases.append(case)
    return sorted(cases, key=lambda case: (not case.change, -case.likeness))


def _echo(ours: NewsItem, later: NewsItem) -> float:
    weights = {term: rarity(term) for term in ours.words.title if term not in _MONTHS}
    weights = {term: weight for term, weight in weights.items() if not term[0].isdigit()}
    return sum(weights[term] for term in weights if term in later.terms) / sum(weights.values(), 1)


def _may_concern(ours: NewsItem, later: NewsItem) -> bool:
    return not (
        ours.raw.sample != later.raw.sample
        or is_routine(later.title)
        or subjects_differ(ours, later)
    )


def _same_subject(ours: NewsItem, later: NewsItem) -> bool:
    """The same sequel, season or version, too. Another day of the month is what we look for."""
    a, b = ours.words.numbered, later.words.numbered
    numbered = all(a[anchor] & b[anchor] for anchor in a.keys() & b.keys() - _MONTHS)
    return share_a_subject(ours, later) and numbered and not subjects_differ(ours, later)

"""What is measured about two reports, to judge whether they tell of the same event."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.stories.field import Field
from core.stories.news_item import NewsItem, Vectors

NEIGHBOURS = 12
LEAST_LIKENESS = {False: 0.06, True: 0.17}  # without and with meaning
LONGEST_GAP_HOURS = 48
# Fields smaller than this have weights of their own, and none larger was fitted on.
SIZES = (150, 450)


def neighbours(field: Field) -> list[list[int]]:
    """For each report, those most like it, the likest first."""
    count = min(NEIGHBOURS, len(field.reports) - 1)
    nearest = np.argpartition(-field.likeness, count, axis=1)[:, :count]
    floor = LEAST_LIKENESS[field.has_meaning]
    return [
        sorted((int(b) for b in row if likeness[b] > floor), key=lambda b: -likeness[b])
        for row, likeness in zip(nearest, field.likeness, strict=True)
    ]


def features(field: Field, near: list[list[int]], pairs: Sequence[tuple[int, int]]) -> Vectors:
    """One row a pair. Every measure is the same whichever report comes first."""
    first, second = np.array(pairs).T
    likeness = field.likeness[first, second]
    best = field.likeness.max(axis=1) + 1e-3
    # Reports of one event resemble the same other reports.
    profile = np.maximum(field.likeness, 0) ** 3
    np.fill_diagonal(profile, best**3)
    profile /= np.linalg.norm(profile, axis=1, keepdims=True)
    columns = [
        field.words[first, second],
        likeness / np.maximum(best[first], best[second]),
        likeness / np.minimum(best[first], best[second]),
        np.array([profile[a] @ profile[b] for a, b in pairs]),
        *_rivalry(field, first, second),
        # Among fewer reports, it takes less to be another's nearest or to share a rare word.
        np.full(len(pairs), math.log(np.clip(len(field.reports), *SIZES) / SIZES[0])),
    ]
    if field.has_meaning:
        columns.append(field.meaning[first, second])
    rest = [
        [
            *sorted(_place(near[one], other) for one, other in ((a, b), (b, a))),
            *_wording(field, field.reports[a], field.reports[b]),
            *_circumstances(field.reports[a], field.reports[b]),
        ]
        for a, b in pairs
    ]
    return np.column_stack([*columns, np.array(rest)]).astype(np.float32)


def _rivalry(field: Field, first: NDArray[np.intp], second: NDArray[np.intp]) -> list[Vectors]:
    """An outlet reports an event once, so its several pieces on one game are rivals for a match."""
    names, outlets = np.unique([report.outlet for report in field.reports], return_inverse=True)
    likest = np.array([field.likeness[outlets == each].max(axis=0) for each in range(len(names))])
    likest = np.maximum(likest, 0) + 1e-3
    ends = (first, second), (second, first)
    at_home = [likest[outlets[one], one] for one, _ in ends]
    lead = [field.likeness[one, other] / likest[outlets[other], one] for one, other in ends]
    return [*np.sort(at_home, axis=0), *np.sort(lead, axis=0)]


def _place(nearest: list[int], other: int) -> float:
    return math.log(1 + (nearest.index(other) if other in nearest else NEIGHBOURS + 4))


def _wording(field: Field, a: NewsItem, b: NewsItem) -> list[float]:
    shared = a.terms.keys() & b.terms.keys()
    names = a.words.names | b.words.names
    titles = set(a.words.title), set(b.words.title)
    # The subject is what both name. Headlines in Title Case hide names, but repeat them whole.
    phrases = set(pairwise(a.words.title)) & set(pairwise(b.words.title))
    subject = shared & names | {term for phrase in phrases for term in phrase if _is_number(term)}
    event = shared - subject
    rarest = min((field.mentions[term] for term in subject), default=50)
    scarce = [term for term in shared if field.mentions[term] < 8 and field.weight[term] > 3.5]
    # A long name is many shared words, but only one thing in common.
    runs = a.phrases & b.phrases
    apart = shared - {last for _, last in runs}

    def covered(terms: Collection[str]) -> float:
        return field.total(term for term in terms if term in shared) / (field.total(terms) + 2)

    return [
        field.total(titles[0] & titles[1]) / (field.total(titles[0] | titles[1]) + 1),
        *sorted(covered(title) for title in titles),
        *sorted(covered(title - subject) for title in titles),
        *sorted(covered(title & names) for title in titles),
        *sorted(math.log1p(field.total(title & names - shared)) for title in titles),
        *sorted(math.log1p(field.total(title - shared)) for title in titles),
        math.log1p(field.total(subject)),
        math.log1p(field.total(event)),
        math.log1p(field.total(event & titles[0] & titles[1])),
        math.log1p(field.total(scarce)),
        math.log1p(field.total(filter(_is_number, event))),
        math.log(rarest),
        not event & (titles[0] | titles[1]),
        not event & titles[0] & titles[1],
        math.log1p(len(runs)),
        math.log1p(sum(names.isdisjoint(run) for run in runs)),
        math.log1p(field.total(apart)),
        math.log1p(field.total(apart - {first for first, _ in runs})),
    ]


def _is_number(term: str) -> bool:
    return term[0].isdigit()


def _circumstances(a: NewsItem, b: NewsItem) -> list[float]:
    assert a.kinds is not None and b.kinds is not None
    hours = abs((a.at - b.at).total_seconds()) / 3600
    if a.remembered or b.remembered:  # a rehash comes late, and is no less a rehash
        hours = min(hours, 6)
    return [
        math.log1p(min(hours, LONGEST_GAP_HOURS)),
        a.outlet == b.outlet,
        float(np.sqrt(a.kinds * b.kinds).sum()),
        *np.minimum(a.kinds, b.kinds),
        *np.maximum(a.kinds, b.kinds),
        *sorted(math.log1p(len(report.words.lede)) for report in (a, b)),
    ]

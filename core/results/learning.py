"""Finds the topics and slots whose posts get more views than luck explains.

The evidence for each is a Bayes factor. Where there is no true difference, the chance that it
ever passes N is at most about 1/N, however often one looks. The bar is shared out among all the
topics and slots that are tried.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import time, timedelta
from functools import lru_cache

import numpy as np

from core.contracts.results import Edge, Lessons, PostResult
from core.results.baseline import LEAST_SPREAD, Places, Values, surprises, tamed

REMEMBERED_FOR = timedelta(days=90)
FALSE_ALARMS = 0.05
LIKELY_EDGE = 0.5  # how far true differences are expected to range, on the log scale
FEWEST_POSTS = 10
FEWEST_DAYS = 5  # or one big event would pass for a topic
FEWEST_TRIED = 20  # more will be tried later, and the bar must not be low until then
LEAST_RATIO = 1.15
SLOT_MINUTES = 30  # a post this near to a slot belongs to it

Group = str | time  # a topic or a slot


def learn(posts: Iterable[PostResult], slots: Collection[time]) -> Lessons:
    values, groups = _drafts(posts, tuple(slots))
    bar = math.log(max(len(groups), FEWEST_TRIED) / FALSE_ALARMS)
    edges: dict[Group, Edge] = {}
    while groups:
        calm = tamed(values)
        evidence = {group: _evidence(calm, members) for group, members in groups.items()}
        best = max(evidence, key=evidence.__getitem__)
        if evidence[best] < bar:
            break
        members = groups.pop(best)
        gain = float(np.median(values[members]) - np.median(np.delete(values, members)))
        ratio = math.exp(gain * _believed(_error(calm, members)))
        if ratio >= LEAST_RATIO:
            edges[best] = Edge(ratio=round(ratio, 2), posts=len(members))
        # Or the slot that a good topic is posted in would get the credit too.
        values[members] -= gain
    ranked = sorted(edges.items(), key=lambda each: -each[1].ratio)
    return Lessons(
        topics={group: edge for group, edge in ranked if isinstance(group, str)},
        slots={group: edge for group, edge in ranked if isinstance(group, time)},
    )


@lru_cache(maxsize=24 * 60)
def _slot_of(hour: int, minute: int, slots: tuple[time, ...]) -> time | None:
    def minutes_from(slot: time) -> int:
        apart = abs((hour - slot.hour) * 60 + minute - slot.minute)
        return min(apart, 24 * 60 - apart)

    nearest = min(slots, key=minutes_from, default=None)
    return nearest if nearest is not None and minutes_from(nearest) <= SLOT_MINUTES else None


def _drafts(
    posts: Iterable[PostResult], slots: tuple[time, ...]
) -> tuple[Values, dict[Group, Places]]:
    """A draft's posts share their luck, so together they are one piece of evidence."""
    drafts = defaultdict(list)
    for post, surprise in surprises(posts):
        drafts[post.draft_id].append((post, surprise))
    values: list[float] = []
    days: list[int] = []
    groups: dict[Group, list[int]] = defaultdict(list)
    for place, own in enumerate(drafts.values()):
        first = own[0][0]
        values.append(sum(surprise for _, surprise in own) / len(own))
        days.append(first.posted_at.toordinal())
        for topic in first.topics:
            groups[topic].append(place)
        slot, *others = {
            _slot_of(post.posted_at.hour, post.posted_at.minute, slots) for post, _ in own
        }
        if slot is not None and not others:
            groups[slot].append(place)
    return np.array(values), {
        group: np.array(members)
        for group, members in groups.items()
        if FEWEST_POSTS <= len(members) <= len(values) - FEWEST_POSTS
        and len({days[place] for place in members}) >= FEWEST_DAYS
    }


def _evidence(values: Values, members: Places) -> float:
    """The log of the odds that they do better than the rest, against doing just the same."""
    inside = values[members]
    gain = float(inside.mean() - (values.sum() - inside.sum()) / (len(values) - len(inside)))
    if gain <= 0:
        return -math.inf
    error = _error(values, members)
    believed = _believed(error)
    squared = believed * gain**2 / error
    return squared / 2 + math.log(math.sqrt(1 - believed) * (1 + math.erf(math.sqrt(squared / 2))))


def _error(values: Values, members: Places) -> float:
    """The variance of their gain over the rest. An erratic topic must show more."""
    variance = max(float(values.var()), float(values[members].var()), LEAST_SPREAD**2)
    return variance * (1 / len(members) + 1 / (len(values) - len(members)))


def _believed(error: float) -> float:
    """The share of a measured gain that is likely to be real. Few posts earn little."""
    return LIKELY_EDGE**2 / (LIKELY_EDGE**2 + error)

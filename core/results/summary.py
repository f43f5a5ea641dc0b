"""One figure of many posts at one age, summed up for the eye. Unknown counts for nothing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple, TypeVar

from core.contracts.results import Age, Format, PostResult

MOST_TOPICS = 10
FEWEST_ON_A_TOPIC = 2
EXTREMES = 5

Key = TypeVar("Key", bound=Hashable)


class Typical(NamedTuple):
    median: float  # which one viral post does not move
    posts: int


@dataclass(frozen=True)
class Summary:
    known: int
    unknown: int
    overall: float | None
    by_day: dict[date, Typical]
    by_hour: dict[int, Typical]
    by_topic: dict[str, Typical]  # the most posted on, best first
    by_format: dict[Format, Typical]  # best first
    best: list[PostResult]
    worst: list[PostResult]


def summarise(posts: Sequence[PostResult], age: Age) -> Summary:
    """Stories appear only as a format, since they are shown to other people, in another way."""
    read = [post for post in posts if age in post.at_age]
    feed = [post for post in read if post.format is not Format.STORY]
    ranked = sorted(feed, key=lambda post: -post.at_age[age])
    ends = min(EXTREMES, len(ranked) // 2)
    topics = _typical(feed, age, lambda post: post.topics)
    usual = sorted(topics.items(), key=lambda each: -each[1].posts)[:MOST_TOPICS]
    return Summary(
        known=len(feed),
        unknown=sum(post.format is not Format.STORY for post in posts) - len(feed),
        overall=median(post.at_age[age] for post in feed) if feed else None,
        by_day=_typical(feed, age, lambda post: [post.posted_at.date()]),
        by_hour=_typical(feed, age, lambda post: [post.posted_at.hour]),
        by_topic=_best_first(each for each in usual if each[1].posts >= FEWEST_ON_A_TOPIC),
        by_format=_best_first(_typical(read, age, lambda post: [post.format]).items()),
        best=ranked[:ends],
        worst=ranked[::-1][:ends],
    )


def _typical(
    posts: list[PostResult], age: Age, keys: Callable[[PostResult], Iterable[Key]]
) -> dict[Key, Typical]:
    groups = defaultdict(list)
    for post in posts:
        for key in keys(post):
            groups[key].append(post.at_age[age])
    return {key: Typical(median(values), len(values)) for key, values in groups.items()}


def _best_first(groups: Iterable[tuple[Key, Typical]]) -> dict[Key, Typical]:
    return dict(sorted(groups, key=lambda each: -each[1].median))

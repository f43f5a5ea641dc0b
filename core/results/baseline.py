"""How far each post stands from what was usual for it, on a log scale."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from core.contracts.results import Age, Format, PostResult

Values = NDArray[np.float64]
Places = NDArray[np.intp]

# An hour's views say more about the time of day than about the post.
SETTLED_AGES = (Age.DAY, Age.THREE_DAYS)
FEWEST_PEERS = 20
NEIGHBOURS = 30  # on either side. They show how large the account was at the time.
DAY_DOUBT = 10  # a day with this many posts is taken for half as good or bad as it looks
FARTHEST = 1.75  # in spreads. A post that went viral counts as no more than a very good one.
LEAST_SPREAD = 0.1
ROUNDS = 3
_FORMATS = {form: number for number, form in enumerate(Format)}


def surprises(posts: Iterable[PostResult]) -> list[tuple[PostResult, float]]:
    """Each post is set against those of its own account, at the greatest age that it was read.

    Stories are left out: they are shown to other people, in another way.
    """
    accounts = defaultdict(list)
    for post in sorted(posts, key=lambda post: post.posted_at):
        if post.format is not Format.STORY:
            accounts[post.platform, post.account].append(post)
    found: dict[int, tuple[PostResult, float]] = {}
    for own in accounts.values():
        for age in SETTLED_AGES:
            peers = [post for post in own if age in post.at_age]
            if len(peers) >= FEWEST_PEERS:
                pairs = zip(peers, _unexplained(peers, age).tolist(), strict=True)
                found |= {pair[0].delivery_id: pair for pair in pairs}
    return list(found.values())


def tamed(values: Values) -> Values:
    """Centred on their median, with the outliers pulled in."""
    centred = values - np.median(values)
    spread = max(1.4826 * float(np.median(np.abs(centred))), LEAST_SPREAD)
    return np.clip(centred, -FARTHEST * spread, FARTHEST * spread)


def _unexplained(peers: list[PostResult], age: Age) -> Values:
    """Takes away the account's growth, the format and the day. Each is fitted in turn to what the
    others leave, so that a format that came in as the account grew gets no credit for that."""
    views = np.log1p([float(post.at_age[age]) for post in peers])
    formats = np.unique([_FORMATS[post.format] for post in peers], return_inverse=True)[1]
    days = np.unique([post.posted_at.toordinal() for post in peers], return_inverse=True)[1]
    growth, of_format = _moving_mean(views), np.zeros(len(peers))
    for _ in range(ROUNDS):
        of_format = _means(of_format + tamed(views - growth - of_format), formats, doubt=0)
        growth = _moving_mean(growth + tamed(views - growth - of_format))
    rest: Values = views - growth - of_format
    rest -= np.median(rest)
    return rest - _means(tamed(rest), days, DAY_DOUBT)


def _means(values: Values, groups: Places, doubt: int) -> Values:
    return (np.bincount(groups, values) / (np.bincount(groups) + doubt))[groups]


def _moving_mean(values: Values) -> Values:
    sums, places = np.concatenate(([0.0], np.cumsum(values))), np.arange(len(values))
    starts = np.maximum(places - NEIGHBOURS, 0)
    ends = np.minimum(places + NEIGHBOURS + 1, len(values))
    means: Values = (sums[ends] - sums[starts]) / (ends - starts)
    return means

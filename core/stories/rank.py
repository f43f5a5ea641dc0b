"""A story's score, from 0 to 1, and the reasons for it."""

import math
import re
from dataclasses import dataclass
from datetime import timedelta

from core.contracts.items import Tier
from core.contracts.results import Edge
from core.contracts.stories import Kind, Novelty, Profile, Rating
from core.messages import Message, msg
from core.preferences import Preferences
from core.results import topics

HALF_LIFE = timedelta(hours=18)
FRESH = timedelta(hours=3)
STALE = timedelta(days=2)
OLD = timedelta(days=14)  # from here on, being pasted no longer lifts a story
TRUST = {Tier.OFFICIAL: 1.0, Tier.PRESS: 0.7, Tier.COMMUNITY: 0.25}
LIVELY_RESPONSES = 100
DUPLICATE_WEIGHT = 0.2
# For a topic that does twice as well, or more. It is less than the smallest step in trust.
MOST_FOR_RESULTS = 0.05
DOUBTFUL = 0.7  # below this chance of being news, the reasons say so

_NOT_NEWS = {
    Kind.REVIEW: msg("A review, not news"),
    Kind.GUIDE: msg("A guide, not news"),
    Kind.DEAL: msg("A shopping post"),
    Kind.OPINION: msg("An opinion piece or feature"),
    Kind.OFFTOPIC: msg("Not about games"),
}
_TIERS = {
    Tier.OFFICIAL: msg("Official source"),
    Tier.PRESS: msg("Press source"),
    Tier.COMMUNITY: msg("Community source only"),
}
# What Indonesian players follow most, whatever the outlet adds in its boosted topics.
_LOCAL = re.compile(
    r"\b(?:indonesia\w*|jakarta|southeast asia\w*|rupiah|regional pric\w+|e-?sports?|mobile"
    r"|android|ios|free fire|pubg|valorant|genshin|honkai|dota|honor of kings)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Rank:
    score: float
    reasons: list[Message]
    filtered: Message | None  # why it is kept off the main list


def rank(
    profile: Profile,
    text: str,
    age: timedelta,
    preferences: Preferences,
    rating: Rating | None = None,
    novelty: Novelty = Novelty.NEW,
    *,
    recovered: bool = False,
    does_well: tuple[str, Edge] | None = None,
) -> Rank:
    score, reasons = _merit(profile, age)
    muted = _mentioned(preferences.muted_topics, text)
    if does_well and not muted:
        topic, edge = does_well
        score = min(score + MOST_FOR_RESULTS * min(math.log2(edge.ratio), 1), 1)
        reasons.append(
            msg(
                "Does well for you: {topic}, about {percent}% more views over {count} posts",
                topic=topics.label(topic),
                percent=edge.percent,
                count=edge.posts,
            )
        )
    if rating:
        score = (score + rating.score / 10) / 2
        reasons.append(msg("Model: {score}/10. {reason}", score=rating.score, reason=rating.reason))
    if local := _LOCAL.search(text):
        score = _lifted(score, 0.08)
        reasons.append(msg("Matters in Indonesia: {topic}", topic=local.group()))
    if boosted := _mentioned(preferences.boosted_topics, text):
        score = _lifted(score, 0.35)
        reasons.append(msg("Boosted topic: {topic}", topic=boosted))
    if novelty is Novelty.FOLLOW_UP:
        score = _lifted(score, 0.3 + 0.5 * _freshness(age))
        reasons.insert(0, msg("Follows up a story of ours"))
    if profile.pasted:
        score = score if age > OLD else _lifted(score, 0.9)
        return Rank(round(score, 4), [msg("Pasted by an editor"), *reasons], None)
    if novelty is Novelty.DUPLICATE:
        score *= DUPLICATE_WEIGHT
    # Being filtered must not hide the denial of something that we posted.
    if recovered or novelty is Novelty.FOLLOW_UP:
        return Rank(round(score, 4), reasons, None)
    # Cubed, or a fresh column that two outlets echo would pass plain news. A language model
    # that has read the story knows better than the classifier.
    score *= _lifted(profile.newsiness**3, 0.5 if rating else 0.05)
    filtered, weight = _filter(profile, muted)
    if filtered:
        reasons.insert(0, filtered)
    elif profile.newsiness < DOUBTFUL:
        reasons.append(msg("May not be news"))
    return Rank(round(score * weight, 4), reasons, filtered)


def _lifted(score: float, share: float) -> float:
    """That `share` of the way up to 1."""
    return score + (1 - score) * share


def _freshness(age: timedelta) -> float:
    return math.pow(0.5, max(age / HALF_LIFE, 0))


def _merit(profile: Profile, age: timedelta) -> tuple[float, list[Message]]:
    outlets = max(len(profile.outlets), 1)
    score = (
        0.45 * (1 - 0.6 ** (outlets - 1))
        + 0.2 * TRUST[profile.tier]
        + 0.25 * _freshness(age)
        + 0.1 * min(math.log10(1 + max(profile.engagement, 0)) / 4, 1)
    )
    reasons = [
        msg("{count} independent outlets", count=outlets) if outlets > 1 else msg("One outlet"),
        _TIERS[profile.tier],
    ]
    if age < FRESH:
        reasons.append(msg("Under three hours old"))
    elif age > STALE:
        reasons.append(msg("Over two days old"))
    if profile.engagement >= LIVELY_RESPONSES:
        reasons.append(msg("{count} community responses", count=profile.engagement))
    return score, reasons


def _filter(profile: Profile, muted: str | None) -> tuple[Message | None, float]:
    if profile.routine:
        return msg("A daily puzzle or routine listing"), 0
    if profile.adult:
        return msg("Marked as adult content"), 0.1
    if profile.pinned:
        return msg("A pinned post"), 0.1
    if muted:
        return msg("Muted topic: {topic}", topic=muted), 0.1
    if profile.kind in _NOT_NEWS:
        return _NOT_NEWS[profile.kind], 0.35
    return None, 1


def _mentioned(listed: list[str], text: str) -> str | None:
    for topic in map(str.strip, listed):
        if topic and re.search(rf"(?<!\w){re.escape(topic)}(?!\w)", text, re.IGNORECASE):
            return topic
    return None

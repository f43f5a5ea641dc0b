"""A story's score, from 0 to 1, and the reasons for it."""

import math
import re
from dataclasses import dataclass
from datetime import timedelta

from core.contracts.items import Tier
from core.contracts.stories import Kind, Profile, Rating
from core.messages import Message, msg
from core.preferences import Preferences

HALF_LIFE = timedelta(hours=18)
FRESH = timedelta(hours=3)
STALE = timedelta(days=2)
TRUST = {Tier.OFFICIAL: 1.0, Tier.PRESS: 0.7, Tier.COMMUNITY: 0.25}
LIVELY_RESPONSES = 100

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
    *,
    wanted: bool = False,
) -> Rank:
    """A story that is `wanted` passes every filter."""
    outlets = max(len(profile.outlets), 1)
    score = (
        0.45 * (1 - 0.6 ** (outlets - 1))
        + 0.2 * TRUST[profile.tier]
        + 0.25 * 0.5 ** max(age / HALF_LIFE, 0)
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
    if rating:
        score = (score + rating.score / 10) / 2
        reasons.append(msg("Model: {score}/10. {reason}", score=rating.score, reason=rating.reason))
    if local := _LOCAL.search(text):
        score += (1 - score) * 0.08
        reasons.append(msg("Matters in Indonesia: {topic}", topic=local.group()))
    if boosted := _mentioned(preferences.boosted_topics, text):
        score += (1 - score) * 0.35
        reasons.append(msg("Boosted topic: {topic}", topic=boosted))
    if profile.pasted:
        return Rank(round(0.9 + score / 10, 4), [msg("Pasted by an editor"), *reasons], None)
    if wanted:
        return Rank(round(score, 4), reasons, None)
    score *= 0.4 + 0.6 * profile.newsiness
    filtered, weight = _filter(profile, _mentioned(preferences.muted_topics, text))
    return Rank(round(score * weight, 4), [filtered, *reasons] if filtered else reasons, filtered)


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


def _mentioned(topics: list[str], text: str) -> str | None:
    for topic in map(str.strip, topics):
        if topic and re.search(rf"(?<!\w){re.escape(topic)}(?!\w)", text, re.IGNORECASE):
            return topic
    return None

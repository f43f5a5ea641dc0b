"""The format layer: what the platforms refuse. Its errors cannot be overridden."""

import re
from collections.abc import Iterator

from core.contracts.base import Platform
from core.contracts.checks import Finding
from core.messages import msg
from core.platforms.rules import format_finding
from core.platforms.table import RULES
from core.preferences import Preferences

_HASHTAG = re.compile(r"(?<![\w&/])(?:[#＃](?=\d*+[^\W\d])\w+)+")
_UNSENDABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def hashtags(caption: str) -> list[str]:
    return [tag for run in _HASHTAG.findall(caption) for tag in re.findall(r"[#＃]\w+", run)]


def check_format(
    caption: str, platform: Platform, length: int, preferences: Preferences
) -> Iterator[Finding]:
    rules = RULES[platform]
    if not caption.strip():
        yield format_finding("error", "empty", msg("The caption is empty."))
    too_long, limit = rules.overrun(caption, length, preferences), rules.limit(preferences)
    if length > limit and not too_long:
        too_long = msg(
            "The caption has {length} characters and {platform} allows {limit}. Shorten it.",
            length=length,
            limit=limit,
            platform=platform.label,
        )
    if too_long:
        yield format_finding("error", "too_long", too_long)
    tags, limit = hashtags(caption), rules.hashtag_limit
    if len(tags) > limit:
        message = msg(
            "There are {count} hashtags. Keep {limit} at most on {platform}.",
            count=len(tags),
            limit=limit,
            platform=platform.label,
        )
        yield format_finding("error", "too_many_hashtags", message, " ".join(tags[limit:]))
    if found := _UNSENDABLE.search(caption):
        message = msg(
            "Character {place} is an invisible one that cannot be posted. Delete it.",
            place=found.start() + 1,
        )
        yield format_finding("error", "unsendable_character", message)
    yield from rules.findings(caption, preferences, fits=not too_long)

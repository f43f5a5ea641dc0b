"""The format layer: what the platforms refuse. Its errors cannot be overridden."""

import re
from collections.abc import Iterator
from typing import Literal

from core.contracts.base import Platform
from core.contracts.checks import Finding
from core.messages import Message, msg
from core.x_text import POST_LIMIT, PREMIUM_LIMIT, find_urls, split_thread, weighted_length

INSTAGRAM_LIMIT = 2200
THREAD_LIMIT = 10  # posts, each of which is billed
HASHTAG_LIMITS = {Platform.X: 2, Platform.INSTAGRAM: 5}
_MENTION_LIMIT = 20

_HASHTAG = re.compile(r"(?<![\w&/])(?:[#＃](?=\d*+[^\W\d])\w+)+")
_MENTION = re.compile(r"(?<![\w/])@\w+")
_UNSENDABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def length_of(caption: str, platform: Platform) -> int:
    return weighted_length(caption) if platform is Platform.X else len(caption)


def limit_of(platform: Platform, premium: bool) -> int:
    if platform is Platform.INSTAGRAM:
        return INSTAGRAM_LIMIT
    return PREMIUM_LIMIT if premium else THREAD_LIMIT * POST_LIMIT


def hashtags(caption: str) -> list[str]:
    return [tag for run in _HASHTAG.findall(caption) for tag in re.findall(r"[#＃]\w+", run)]


def check_format(caption: str, platform: Platform, length: int, premium: bool) -> Iterator[Finding]:
    if not caption.strip():
        yield _finding("error", "empty", msg("The caption is empty."))
    if too_long := _too_long(caption, platform, length, premium):
        yield _finding("error", "too_long", too_long)
    tags, limit = hashtags(caption), HASHTAG_LIMITS[platform]
    if len(tags) > limit:
        message = msg(
            "There are {count} hashtags. Keep {limit} at most on {platform}.",
            count=len(tags),
            limit=limit,
            platform=platform.label,
        )
        yield _finding("error", "too_many_hashtags", message, " ".join(tags[limit:]))
    if found := _UNSENDABLE.search(caption):
        message = msg(
            "Character {place} is an invisible one that cannot be posted. Delete it.",
            place=found.start() + 1,
        )
        yield _finding("error", "unsendable_character", message)
    if platform is Platform.INSTAGRAM and len(_MENTION.findall(caption)) > _MENTION_LIMIT:
        message = msg("Instagram allows {limit} mentions at most.", limit=_MENTION_LIMIT)
        yield _finding("error", "too_many_mentions", message)
    yield from _links(caption, platform)


def _too_long(caption: str, platform: Platform, length: int, premium: bool) -> Message | None:
    limit = limit_of(platform, premium)
    if platform is Platform.X and not premium:
        if length > limit or len(split_thread(caption, premium=False)) > THREAD_LIMIT:
            return msg("The thread runs past {limit} posts. Shorten it.", limit=THREAD_LIMIT)
    elif length > limit:
        return msg(
            "The caption has {length} characters and {platform} allows {limit}. Shorten it.",
            length=length,
            limit=limit,
            platform=platform.label,
        )
    return None


def _links(caption: str, platform: Platform) -> Iterator[Finding]:
    for url in find_urls(caption):
        if platform is Platform.X:
            message = msg("X makes a link of {words}, and charges more for the post.", words=url)
            yield _finding("warning", "link", message, url)
        elif "/" in url or url.lower().startswith("www."):
            message = msg("Readers cannot tap a link on Instagram: {words}", words=url)
            yield _finding("warning", "link", message, url)


def _finding(
    severity: Literal["error", "warning"], code: str, message: Message, words: str = ""
) -> Finding:
    return Finding(layer="format", severity=severity, code=code, message=message, words=words)

"""The format layer: what the platforms refuse. Its errors cannot be overridden."""

import re
from collections.abc import Iterator
from typing import Literal

from core.contracts.base import Platform
from core.contracts.checks import Finding
from core.messages import Message, msg
from core.platforms.mentions import mentions
from core.platforms.x_text import (
    POST_LIMIT,
    PREMIUM_LIMIT,
    find_urls,
    split_thread,
    weighted_length,
)
from core.preferences import Preferences

INSTAGRAM_LIMIT = 2200
THREAD_LIMIT = 10  # posts, each of which is billed
HASHTAG_LIMITS = {Platform.X: 2, Platform.INSTAGRAM: 5}
_MENTION_LIMIT = 20

_HASHTAG = re.compile(r"(?<![\w&/])(?:[#＃](?=\d*+[^\W\d])\w+)+")
_CASHTAG = re.compile(r"(?<!\S)\$[A-Za-z]{1,6}\b")
_UNSENDABLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def length_of(caption: str, platform: Platform) -> int:
    return weighted_length(caption) if platform is Platform.X else len(caption)


def limit_of(platform: Platform, premium: bool) -> int:
    if platform is Platform.INSTAGRAM:
        return INSTAGRAM_LIMIT
    return PREMIUM_LIMIT if premium else THREAD_LIMIT * POST_LIMIT


def hashtags(caption: str) -> list[str]:
    return [tag for run in _HASHTAG.findall(caption) for tag in re.findall(r"[#＃]\w+", run)]


def check_format(
    caption: str, platform: Platform, length: int, preferences: Preferences
) -> Iterator[Finding]:
    if not caption.strip():
        yield _finding("error", "empty", msg("The caption is empty."))
    if too_long := _too_long(caption, platform, length, preferences):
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
    yield from _mentions(caption, platform)
    yield from _links(caption, platform)
    if platform is Platform.X and not too_long:
        yield from _cashtags(caption, preferences.x_premium)


def _too_long(text: str, platform: Platform, length: int, chosen: Preferences) -> Message | None:
    limit = limit_of(platform, chosen.x_premium)
    if platform is Platform.X and (room := chosen.x_one_post_limit):
        if length > room:
            return msg("“One post only” is on. Cut {count} characters.", count=length - room)
    elif platform is Platform.X and not chosen.x_premium:
        if length > limit or len(split_thread(text, premium=False)) > THREAD_LIMIT:
            return msg("The thread runs past {limit} posts. Shorten it.", limit=THREAD_LIMIT)
    elif length > limit:
        return msg(
            "The caption has {length} characters and {platform} allows {limit}. Shorten it.",
            length=length,
            limit=limit,
            platform=platform.label,
        )
    return None


def _mentions(caption: str, platform: Platform) -> Iterator[Finding]:
    if not (handles := mentions(caption)):
        return
    if platform is Platform.X:
        message = msg("X may refuse a post that mentions {words}. Drop the @.", words=handles[0])
        yield _finding("warning", "mention", message, handles[0])
    elif len(handles) > _MENTION_LIMIT:
        message = msg("Instagram allows {limit} mentions at most.", limit=_MENTION_LIMIT)
        yield _finding("error", "too_many_mentions", message)
    else:
        message = msg("Check whose {words} is on Instagram: it will be tagged.", words=handles[0])
        yield _finding("warning", "mention", message, handles[0])


def _cashtags(caption: str, premium: bool) -> Iterator[Finding]:
    if len(_CASHTAG.findall(caption)) < 2:  # spares splitting the thread on every keystroke
        return
    for post in split_thread(caption, premium=premium):
        if extra := _CASHTAG.findall(post)[1:]:
            message = msg(
                "X takes one cashtag in a post. Remove the $ from {words}.", words=extra[0]
            )
            yield _finding("error", "cashtag", message, extra[0])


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

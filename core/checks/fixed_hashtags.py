"""The hashtags that an outlet puts on every caption."""

import re
from collections.abc import Sequence

from core.checks.format import check_format, hashtags
from core.contracts.base import Platform
from core.platforms.table import RULES
from core.preferences import Preferences

_CLOSING = re.compile(r"(?<!\S)(?:#\w+\s*)+$")


def with_fixed_hashtags(
    caption: str, platform: Platform, preferences: Preferences, *, keep_own: bool = False
) -> str:
    """As many as the platform has room for. The story's own closing hashtags give way to them,
    unless `keep_own`, as where a person wrote those.
    """
    caption, rules = caption.rstrip(), RULES[platform]
    if not (caption and preferences.fixed_hashtags):
        return caption
    closing = _CLOSING.search(caption)
    body, own = (caption[: closing.start()], hashtags(closing[0])) if closing else (caption, [])
    body += "" if closing else "\n"
    room = rules.hashtag_limit - len(hashtags(body)) - (len(own) if keep_own else 0)
    present = hashtags(caption if keep_own else body)
    fixed = _other_than(preferences.fixed_hashtags, present)[: max(room, 0)]
    for count in range(len(fixed), 0, -1):
        kept = own if keep_own else _other_than(own, fixed[:count])[: room - count]
        tagged = body + " ".join([*kept, *fixed[:count]])
        findings = check_format(tagged, platform, rules.length(tagged), preferences)
        if all(finding.code != "too_long" for finding in findings):
            return tagged
    return caption


def _other_than(tags: Sequence[str], others: Sequence[str]) -> list[str]:
    return [tag for tag in tags if tag.casefold() not in map(str.casefold, others)]


def blanked(caption: str, preferences: Preferences) -> str:
    """They say nothing of the story, so no source need bear them out. Words keep their places."""
    fixed = {tag.casefold() for tag in preferences.fixed_hashtags}
    return re.sub(
        r"#\w+", lambda tag: " " * len(tag[0]) if tag[0].casefold() in fixed else tag[0], caption
    )

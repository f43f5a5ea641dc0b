"""Reads the link to a post, as an editor copies it from the platform's app."""

import re

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryKind
from core.messages import WartaError, msg
from core.platforms.table import RULES
from core.publishing import instagram_story


def read_link(platform: Platform, kind: DeliveryKind, link: str) -> tuple[str | None, str | None]:
    """The post's address, and its id where the address holds that."""
    if not link.strip():
        return None, None
    is_story = kind is DeliveryKind.STORY
    address = instagram_story.ADDRESS if is_story else RULES[platform].post_address
    pattern = rf"(?:https?://)?(?:www\.|mobile\.)?(?P<address>{address})(?:[/?#]\S*)?"
    found = re.fullmatch(pattern, link.strip(), re.IGNORECASE | re.ASCII)
    if found is None:
        raise WartaError(
            msg(
                "That is not a link to a post on {platform}. Copy it again.",
                platform=instagram_story.NAME if is_story else platform.label,
            )
        )
    return f"https://{found['address']}", found.groupdict().get("id")

"""Reads the link to a post, as an editor copies it from the platform's app."""

import re

from core.contracts.base import Platform
from core.messages import WartaError, msg
from core.platforms.table import RULES


def read_link(platform: Platform, link: str) -> tuple[str | None, str | None]:
    """The post's address, and its id where the address holds that."""
    if not link.strip():
        return None, None
    address = RULES[platform].post_address
    pattern = rf"(?:https?://)?(?:www\.|mobile\.)?(?P<address>{address})(?:[/?#]\S*)?"
    found = re.fullmatch(pattern, link.strip(), re.IGNORECASE | re.ASCII)
    if found is None:
        raise WartaError(
            msg(
                "That is not a link to a post on {platform}. Copy it again.",
                platform=platform.label,
            )
        )
    return f"https://{found['address']}", found.groupdict().get("id")

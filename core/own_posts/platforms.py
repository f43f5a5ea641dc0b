"""Where an own post is meant to go. Its writer may have left a caption or the pictures out."""

from core.contracts.base import Platform
from core.contracts.drafts import DraftContent
from core.own_posts.sponsorship import without_label
from core.platforms.table import RULES


def meant_for(content: DraftContent) -> list[Platform]:
    return [
        platform
        for platform, rules in RULES.items()
        if without_label(content.caption(platform)).strip()
        and (content.pictures or rules.takes_text_posts)
    ]

"""Turns a revision into exactly what each platform is sent."""

from datetime import datetime

from core.contracts.base import Platform
from core.contracts.drafts import DraftContent
from core.contracts.images import MAX_ALT_TEXT
from core.contracts.publishing import Parcel, Picture
from core.messages import Message
from core.platforms.table import RULES
from core.preferences import Preferences

# These open a public post, so they follow the captions' language and not the interface's.
CORRECTION = {
    "id": "RALAT ({time}): {error} Yang benar: {fix}",
    "en": "CORRECTION ({time}): {error} The facts: {fix}",
}


def pack(
    platform: Platform, content: DraftContent, preferences: Preferences, source_url: str | None
) -> Parcel:
    rules = RULES[platform]
    pictures = [
        Picture(
            jpeg=card.jpeg,
            alt_text=card.spec.alt_text.strip()[:MAX_ALT_TEXT],
            ai_art=card.spec.ai_art,
        )
        for card in content.pictures[: rules.max_pictures]
        if rules.takes_pictures(preferences)
    ]
    if content.is_round_up:  # which has no one source to link to
        parts = rules.split_round_up(content.caption(platform), preferences)
    else:
        parts = rules.split(content.caption(platform), preferences, source_url)
    if link := content.links.get(platform):
        parts = rules.carrying(parts, link, preferences)
    return Parcel(parts=parts, pictures=pictures)


def link_overrun(
    platform: Platform, content: DraftContent, preferences: Preferences, source_url: str | None
) -> Message | None:
    """Why a caption that fits alone has no room for the link that it is to end with."""
    rules, caption = RULES[platform], content.caption(platform).strip()
    link = content.links.get(platform)
    if not link or rules.overrun(caption, rules.length(caption), preferences):
        return None
    parts, linked = rules.split(caption, preferences, source_url), f"{caption}\n{link}"
    needs_a_post = len(rules.carrying(parts, link, preferences)) > len(parts)
    return rules.overrun(linked, rules.length(linked), preferences) if needs_a_post else None


def picture_names(name: str, parcel: Parcel) -> list[str]:
    """For files. Several are numbered so that they sort in their order."""
    numbered = [f"{name}-{number:02}" for number in range(1, len(parcel.pictures) + 1)]
    return [name] if len(numbered) == 1 else numbered


def correction_text(error: str, fix: str, now: datetime, preferences: Preferences) -> str:
    local = now.astimezone(preferences.zone)
    time = local.strftime(
        "%d/%m/%Y %H.%M %Z" if preferences.language == "id" else "%Y-%m-%d %H:%M %Z"
    )
    return CORRECTION[preferences.language].format(
        time=time, error=_sentence(error), fix=_sentence(fix)
    )


def _sentence(words: str) -> str:
    words = words.strip()
    return f"{words}." if words[-1].isalnum() else words

"""Turns a revision into exactly what each platform is sent, and prices it."""

from datetime import datetime

from core.contracts.base import Platform
from core.contracts.drafts import DraftContent
from core.contracts.images import MAX_ALT_TEXT
from core.contracts.publishing import Parcel
from core.platforms.x_text import find_urls, split_thread
from core.preferences import Preferences

# These open a public post, so they follow the captions' language and not the interface's.
CORRECTION = {
    "id": "RALAT ({time}): {error} Yang benar: {fix}",
    "en": "CORRECTION ({time}): {error} The facts: {fix}",
}


def pack(
    platform: Platform, content: DraftContent, preferences: Preferences, source_url: str | None
) -> Parcel:
    if platform is Platform.X:
        link = source_url if preferences.x_source_link else None
        parts = split_thread(content.caption_x, premium=preferences.x_premium, link=link)
        card = content.image if preferences.x_attach_card else None
    else:
        parts, card = [content.caption_ig.strip()], content.image
    if card is None:
        return Parcel(parts=parts)
    alt_text = card.spec.alt_text.strip()[:MAX_ALT_TEXT]
    return Parcel(parts=parts, card=card.jpeg, alt_text=alt_text, ai_art=card.spec.ai_art)


def x_price(parcel: Parcel, preferences: Preferences) -> float:
    """In US dollars. X bills each post, far more for one with a link, and the alt text."""
    posts = sum(
        preferences.x_link_post_price if find_urls(part) else preferences.x_post_price
        for part in parcel.parts
    )
    return round(posts + (preferences.x_alt_text_price if parcel.alt_text else 0), 6)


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

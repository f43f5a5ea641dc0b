"""The card's fixed words. They follow the caption's language, not the interface's."""

import re

from core.contracts.base import Language, Status

STATUS_BADGE: dict[Language, dict[Status, str]] = {
    "id": {Status.REPORT: "LAPORAN", Status.RUMOUR: "RUMOR", Status.DENIED: "DIBANTAH"},
    "en": {Status.REPORT: "REPORT", Status.RUMOUR: "RUMOUR", Status.DENIED: "DENIED"},
}
CREDIT: dict[Language, str] = {"id": "Gambar", "en": "Image"}
AI_ART: dict[Language, str] = {"id": "Ilustrasi AI", "en": "AI illustration"}

_AI_LINE = re.compile(rf"\n*^(?:{'|'.join(AI_ART.values())})[ \t]*$", re.MULTILINE)


def with_ai_label(caption: str, ai_art: bool, language: Language) -> str:
    """The caption with a line that declares generated art, or without it."""
    if not ai_art:
        return _AI_LINE.sub("", caption).lstrip("\n") if _AI_LINE.search(caption) else caption
    if not caption.strip() or AI_ART[language].casefold() in caption.casefold():
        return caption
    return f"{_AI_LINE.sub('', caption).rstrip()}\n{AI_ART[language]}"

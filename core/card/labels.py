"""The card's fixed words. They follow the caption's language, not the interface's."""

import re

from core.contracts.base import Language, Status

STATUS_BADGE: dict[Language, dict[Status, str]] = {
    "id": {Status.REPORT: "LAPORAN", Status.RUMOUR: "RUMOR", Status.DENIED: "DIBANTAH"},
    "en": {Status.REPORT: "REPORT", Status.RUMOUR: "RUMOUR", Status.DENIED: "DENIED"},
}
CREDIT: dict[Language, str] = {"id": "Gambar", "en": "Image"}
FOLLOW: dict[Language, str] = {"id": "Ikuti", "en": "Follow"}
AI_ART: dict[Language, str] = {"id": "Ilustrasi AI", "en": "AI illustration"}

_AI_LABEL = "|".join(AI_ART.values())
_AI_LINE = re.compile(rf"\n(?:{_AI_LABEL})[ \t]*$", re.MULTILINE)
# An editor may move it, but inside a sentence the same words can be the news itself.
_DECLARED = re.compile(
    rf"(?:^|[.!?|·:] +|[(\[])(?:{_AI_LABEL})(?= *(?:$|[.|·)\]#]))", re.IGNORECASE | re.MULTILINE
)
_CLOSING_HASHTAGS = re.compile(r"\n+(?:#\w+[ \t]*)+$")


def lacks_ai_label(caption: str) -> bool:
    return not _DECLARED.search(caption)


def without_ai_label(caption: str) -> str:
    """Takes out only the line that `labelled` adds, never words in an editor's sentence."""
    return _AI_LINE.sub("", caption)


def labelled(caption: str, ai_art: bool, language: Language) -> str:
    """Generated art is declared in a line of its own, above any closing hashtags."""
    if not ai_art:
        return without_ai_label(caption)
    if not caption.strip() or not lacks_ai_label(caption):
        return caption
    caption = caption.rstrip()
    hashtags = _CLOSING_HASHTAGS.search(caption)
    end = hashtags.start() if hashtags else len(caption)
    return f"{caption[:end]}\n{AI_ART[language]}{caption[end:]}"

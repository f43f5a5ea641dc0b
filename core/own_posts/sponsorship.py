"""The label that tells readers that a post was paid for. It follows the captions' language."""

import re

from core.contracts.base import Language
from core.contracts.images import CardSpec

LABEL: dict[Language, str] = {"id": "Bersponsor", "en": "Sponsored"}
USUAL_CATEGORY = "INFO"

_ANY_LABEL = "|".join(LABEL.values())
_OPENING = re.compile(rf"\A\s*\[(?:{_ANY_LABEL})\]\s*", re.IGNORECASE)


def opening(language: Language) -> str:
    return f"[{LABEL[language]}]"


def opens_with_label(caption: str) -> bool:
    return bool(_OPENING.match(caption))


def without_label(caption: str) -> str:
    return _OPENING.sub("", caption)


def with_label(caption: str, language: Language) -> str:
    """First of all, so that no fold hides it."""
    return caption if opens_with_label(caption) else f"{opening(language)} {caption.lstrip()}"


def is_drawn(spec: CardSpec) -> bool:
    """An uploaded picture goes out as it is, so it carries no label."""
    return spec.kind != "picture"


def shows_label(spec: CardSpec) -> bool:
    return bool(re.fullmatch(_ANY_LABEL, spec.category.strip(), re.IGNORECASE))


def category(sponsored: bool, language: Language) -> str:
    return LABEL[language].upper() if sponsored else USUAL_CATEGORY

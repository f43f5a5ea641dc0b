"""The short lines around a card's words, measured."""

from contextlib import suppress
from dataclasses import dataclass

from core.card import labels
from core.card.brand import Brand
from core.card.lettering import fits, lettered
from core.card.lines import LINE_WIDTH
from core.card.typeface import Face
from core.contracts.base import Language, Status
from core.contracts.images import CardSpec
from core.messages import WartaError, msg

TAG_FACE, CREDIT_FACE, FOOTER_FACE = Face("Bold", 34), Face("Medium", 28), Face("Bold", 28)
_CATEGORY_WIDTH = 560  # leaves room for the longest status badge


@dataclass(frozen=True)
class Wording:
    category: str
    status: Status
    badge: str
    credit: str
    footer: str
    handle: str
    ai_label: str


def set_wording(spec: CardSpec, brand: Brand) -> Wording:
    """Raises WartaError, naming the words that do not fit."""
    badge = labels.STATUS_BADGE[brand.language].get(spec.status, "")
    category = set_category(spec.category)
    credit, footer = set_credit(spec.credit, brand.language), set_footer(brand.footer)
    handle = handle_of(brand)
    # The handle is a courtesy: it gives way to the words on its line.
    if handle in footer or not fits((footer or credit) + handle, FOOTER_FACE, LINE_WIDTH - 40):
        handle = ""
    return Wording(
        category="" if category == badge else category,
        status=spec.status,
        badge=badge,
        credit=credit,
        footer=footer,
        handle=handle,
        ai_label=labels.AI_ART[brand.language] if spec.ai_art else "",
    )


def handle_of(brand: Brand) -> str:
    with suppress(WartaError):
        return lettered(f"@{brand.handle}") if brand.handle else ""
    return ""


def set_category(text: str) -> str:
    category = lettered(text.upper())
    if not fits(category, TAG_FACE, _CATEGORY_WIDTH):
        raise WartaError(msg("The category does not fit the card. Shorten it to a word or two."))
    return category


def set_credit(text: str, language: Language) -> str:
    if not (name := lettered(text)):
        return ""
    prefix = f"{labels.CREDIT[language]}: "
    line = name if name.casefold().startswith(prefix.casefold()) else prefix + name
    if not fits(line, CREDIT_FACE, LINE_WIDTH):
        raise WartaError(msg("The credit does not fit on one line of the card. Shorten it."))
    return line


def set_footer(text: str) -> str:
    if not fits(line := lettered(text), FOOTER_FACE, LINE_WIDTH):
        raise WartaError(
            msg("The footer does not fit on one line of the card. Shorten it to about 60 letters.")
        )
    return line

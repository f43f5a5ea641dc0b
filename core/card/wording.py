"""Every word on a card, measured. What fits here fits in every layout."""

from contextlib import suppress
from dataclasses import dataclass

from core.card import labels
from core.card.brand import Brand
from core.card.lettering import LINE_WIDTH, Headline, fits, font, lettered, set_headline
from core.contracts.base import Language, Status
from core.contracts.images import CardSpec
from core.messages import WartaError, msg

TAG_SIZE = 34
CREDIT_SIZE = 28
_CATEGORY_WIDTH = 560  # leaves room for the longest status badge


@dataclass(frozen=True)
class Wording:
    headline: Headline
    category: str
    status: Status
    badge: str
    credit: str
    handle: str
    ai_label: str


def set_wording(spec: CardSpec, brand: Brand) -> Wording:
    """Raises WartaError, naming the words that do not fit."""
    badge = labels.STATUS_BADGE[brand.language].get(spec.status, "")
    category = set_category(spec.category)
    credit = set_credit(spec.credit, brand.language)
    handle = ""
    with suppress(WartaError):  # the handle is a courtesy: it gives way to the credit
        handle = lettered(f"@{brand.handle}") if brand.handle else ""
    if font("Bold", CREDIT_SIZE).getlength(credit + handle) > LINE_WIDTH - 40:
        handle = ""
    return Wording(
        headline=set_headline(spec.headline),
        category="" if category == badge else category,
        status=spec.status,
        badge=badge,
        credit=credit,
        handle=handle,
        ai_label=labels.AI_ART[brand.language] if spec.ai_art else "",
    )


def set_category(text: str) -> str:
    category = lettered(text.upper())
    if not fits(category, font("Bold", TAG_SIZE), _CATEGORY_WIDTH):
        raise WartaError(msg("The category does not fit the card. Shorten it to a word or two."))
    return category


def set_credit(text: str, language: Language) -> str:
    if not (name := lettered(text)):
        return ""
    prefix = f"{labels.CREDIT[language]}: "
    line = name if name.casefold().startswith(prefix.casefold()) else prefix + name
    if not fits(line, font("Medium", CREDIT_SIZE), LINE_WIDTH):
        raise WartaError(msg("The credit does not fit on one line of the card. Shorten it."))
    return line

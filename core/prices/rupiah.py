"""Writes rupiah, and converts dollars into them."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal

from core.contracts.base import Language
from core.facts.amounts import Amount
from core.facts.localise import SCALE_WORDS
from core.facts.reading import read

DOLLAR, RUPIAH = "US$", "Rp"
ABOUT: dict[Language, str] = {"id": "sekitar", "en": "about"}
_LEEWAY = Decimal("0.01")  # a caption stays right when the rate is saved again a little changed


def written(rupiah: Decimal | int, language: Language) -> str:
    digits = f"{Decimal(rupiah).normalize():,f}"
    return RUPIAH + (digits.translate(str.maketrans(",.", ".,")) if language == "id" else digits)


def dollars_among(amounts: Iterable[Amount]) -> list[Decimal]:
    values = (each.value for each in amounts if each.currency == DOLLAR)
    return [value for value in values if isinstance(value, Decimal) and value]


def converted(dollars: Decimal, rate: Decimal, language: Language) -> str:
    """To three figures: "sekitar Rp487.000", "sekitar Rp1,14 juta"."""
    rupiah, words = _rounded(dollars * rate, 3), SCALE_WORDS[language]
    scale = max((size for size in words if 10**6 <= size <= rupiah), default=1)
    parts = ABOUT[language], written(rupiah / scale, language), words.get(scale)
    return " ".join(filter(None, parts))


def conversions(text: str, rate: Decimal | None, language: Language) -> dict[str, str]:
    """The text's words for each dollar price, and what it comes to."""
    if not rate:
        return {}
    return {
        amount.of(sentence.text): converted(dollars, rate, language)
        for sentence in read(text)
        for amount in sentence.figures.amounts
        for dollars in dollars_among([amount])
    }


def is_conversion(rupiah: Decimal, dollars: Decimal, rate: Decimal) -> bool:
    exact = dollars * rate
    return abs(rupiah - exact) <= exact * _LEEWAY or rupiah == _rounded(exact, 2)


def _rounded(value: Decimal, figures: int) -> Decimal:
    return Context(prec=figures, rounding=ROUND_HALF_UP).plus(value)

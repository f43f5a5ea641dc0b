"""A game's price on Steam in Indonesia, as a fact of the brief."""

import re

from core.contracts.base import Language, Status
from core.contracts.research import DataPoint, ResearchBrief, StorePrice
from core.facts.dates import MONTHS
from core.prices.rupiah import written

STORE = "Steam"
_SENTENCE: dict[Language, str] = {
    "id": "Harga {game} di Steam Indonesia per {day}: {price}.",
    "en": "{game} costs {price} on Steam in Indonesia, as of {day}.",
}
_DISCOUNTED: dict[Language, str] = {
    "id": "{price} (diskon {percent}% dari {usual})",
    "en": "{price} ({percent}% off {usual})",
}
_CLAIM: dict[Language, str] = {
    "id": "Harga resmi {game} di Steam Indonesia per {day}",
    "en": "Official price of {game} on Steam in Indonesia, as of {day}",
}
_ABOUT_BUYING = re.compile(
    r"[$£€]|\b(?:steam|pric\w+|costs?|sales?|discount\w*|out now|available|launch\w*|releas\w+"
    r"|harga\w*|diskon|\w*rilis|tersedia)\b",
    re.IGNORECASE,
)


def sentence(price: StorePrice, language: Language) -> str:
    day = _day(price, language)
    return _SENTENCE[language].format(game=price.game, day=day, price=_value(price, language))


def with_price(brief: ResearchBrief, price: StorePrice, language: Language) -> ResearchBrief:
    point = DataPoint(
        claim=_CLAIM[language].format(game=price.game, day=_day(price, language)),
        value=_value(price, language),
        quote=sentence(price, "en"),
        source=price.url,
        status=Status.OFFICIAL,
    )
    return brief.model_copy(update={"price": price, "data_points": [*brief.data_points, point]})


def is_about_buying(story: str) -> bool:
    """A price has no place under the news of a death or a lawsuit."""
    return bool(_ABOUT_BUYING.search(story))


def _value(price: StorePrice, language: Language) -> str:
    now, usual = written(price.rupiah, language), written(price.usual, language)
    discounted = _DISCOUNTED[language].format(price=now, percent=price.discount, usual=usual)
    return discounted if price.discount else now


def _day(price: StorePrice, language: Language) -> str:
    day, month = price.read_on, MONTHS[language][price.read_on.month - 1]
    return f"{day.day} {month} {day.year}" if language == "id" else f"{month} {day.day}, {day.year}"

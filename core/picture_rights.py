"""Whose each picture is, which decides whether the outlet has to ask before it posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.contracts.drafts import Card
from core.contracts.images import UPLOADED
from core.contracts.items import Tier
from core.contracts.research import Article

Provenance = Literal["official", "borrowed", "generated"]


@dataclass(frozen=True)
class PictureRight:
    provenance: Provenance
    owner: str  # empty where nobody is named
    slides: tuple[int, ...]  # counted from 1; empty where it goes for all the pictures


def picture_rights(pictures: Sequence[Card], articles: Sequence[Article]) -> list[PictureRight]:
    """One for each owner. Uploads and cards with no art are the outlet's own affair."""
    places: dict[tuple[Provenance, str], list[int]] = {}
    for place, card in enumerate(pictures, 1):
        if card.art and (card.spec.ai_art or card.spec.art_origin != UPLOADED):
            places.setdefault(_whose(card, articles), []).append(place)
    alike = len(places) == 1 and sum(map(len, places.values())) == _with_art(pictures)
    return [
        PictureRight(provenance, owner, () if alike else tuple(slides))
        for (provenance, owner), slides in places.items()
    ]


def _with_art(pictures: Sequence[Card]) -> int:
    return sum(card.art is not None for card in pictures)


def _whose(card: Card, articles: Sequence[Article]) -> tuple[Provenance, str]:
    if card.spec.ai_art:
        return "generated", ""
    # The source that carried it decides, since an editor can type any credit.
    carriers = [each for each in articles if card.spec.art_origin in each.image_urls]
    if not carriers:
        return "borrowed", card.spec.credit
    closest = min(carriers, key=lambda article: article.tier)
    return "official" if closest.tier is Tier.OFFICIAL else "borrowed", closest.outlet

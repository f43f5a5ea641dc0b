"""What else changes on a card when its art or its headline does."""

from core.card.labels import labelled
from core.contracts.base import Language
from core.contracts.images import Art, CardSpec


def with_art(spec: CardSpec, art: Art, language: Language) -> CardSpec:
    """Other art brings its own credit, and starts uncropped."""
    return CardSpec(
        headline=spec.headline,
        category=spec.category,
        status=spec.status,
        layout=spec.layout,
        alt_text=labelled(spec.alt_text, art.generated, language),
        credit=art.credit,
        crop=art.generated,  # it is painted to fill the card
        ai_art=art.generated,
        art_origin=art.origin,
    )


def with_headline(spec: CardSpec, headline: str) -> CardSpec:
    """Alt text that quotes the headline follows it."""
    alt_text = spec.alt_text.replace(spec.headline, headline, 1)
    return spec.model_copy(update={"headline": headline, "alt_text": alt_text})

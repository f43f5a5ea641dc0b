"""What else changes on a card when its art or its headline does."""

import re
from collections.abc import Iterable

from core.card.labels import labelled
from core.card.pictures import size_of
from core.contracts.base import Language
from core.contracts.images import Art, CardSpec
from core.messages import Message, msg

_SMALLEST_TO_FILL = 540  # pixels across
_TALL_FOCUS = 0.4  # faces sit above the middle of upright art


def with_art(spec: CardSpec, art: Art, language: Language) -> CardSpec:
    """Other art brings its own credit, and is shown whole unless it has the card's own shape."""
    width, height = size_of(art.picture) if art.picture else (0, 1)
    card_shaped = width >= _SMALLEST_TO_FILL and 0.64 <= width / height <= 0.9
    return CardSpec(
        headline=spec.headline,
        category=spec.category,
        status=spec.status,
        layout=spec.layout,
        alt_text=labelled(spec.alt_text, art.generated, language),
        credit=art.credit,
        crop=art.generated or (card_shaped and spec.layout == "classic"),
        focal_y=_TALL_FOCUS if card_shaped else 0.5,
        ai_art=art.generated,
        art_origin=art.origin,
    )


def with_headline(spec: CardSpec, headline: str) -> CardSpec:
    """Alt text that quotes the headline follows it."""
    old = re.escape(spec.headline)
    # Between quotation marks first: while it is being typed, a headline may be a single letter.
    found = re.search(f"(?<=[“\"']){old}(?=[”\"'])", spec.alt_text) or re.search(
        rf"(?<!\w){old}(?!\w)", spec.alt_text
    )
    alt_text = spec.alt_text
    if found:
        alt_text = alt_text[: found.start()] + headline + alt_text[found.end() :]
    return spec.model_copy(update={"headline": headline, "alt_text": alt_text})


def no_art_note(reason: Message | str) -> Message:
    return msg("The card uses the outlet's own design instead of art. {reason}", reason=reason)


def notes_on_art(notes: Iterable[Message]) -> list[Message]:
    return [note for note in notes if note.template == no_art_note("").template]


def notes_on_words(notes: Iterable[Message]) -> list[Message]:
    return [note for note in notes if not notes_on_art([note])]

"""What else changes on a card when its art or its headline does."""

import re
from collections.abc import Iterable

from core.card.headlines import describe
from core.card.labels import labelled, without_ai_label
from core.card.pictures import size_of
from core.contracts.base import Language
from core.contracts.images import MAX_ALT_TEXT, Art, CardSpec
from core.messages import Message, msg

_SMALLEST_TO_FILL = 540  # pixels across
_TALL_FOCUS = 0.4  # faces sit above the middle of upright art


def with_art(spec: CardSpec, art: Art, language: Language) -> CardSpec:
    """Other art brings its own credit, and is shown whole unless it has the card's own shape."""
    width, height = size_of(art.picture) if art.picture else (0, 1)
    card_shaped = width >= _SMALLEST_TO_FILL and 0.64 <= width / height <= 0.9
    fills = card_shaped and spec.layout == "classic" and spec.kind != "picture"
    return spec.model_copy(
        update={
            "alt_text": labelled(spec.alt_text, art.generated, language),
            "credit": art.credit,
            "crop": art.generated or fills,
            "focal_x": 0.5,
            "focal_y": _TALL_FOCUS if card_shaped else 0.5,
            "ai_art": art.generated,
            "art_origin": art.origin,
        }
    )


def with_headline(spec: CardSpec, headline: str) -> CardSpec:
    """Alt text that quotes the headline follows it."""
    alt_text = spec.alt_text
    if found := _quotation(spec):
        alt_text = alt_text[: found.start()] + headline + alt_text[found.end() :]
    return spec.model_copy(update={"headline": headline, "alt_text": alt_text})


def alt_text_for(headline: str, written: CardSpec, language: Language, *, by_hand: bool) -> str:
    """`written` is the card on which the alt text was written. A person's own is never replaced."""
    followed = with_headline(written, headline).alt_text
    if _quotation(written) and len(followed) <= MAX_ALT_TEXT:
        return followed
    return written.alt_text if by_hand else describe(headline, language)


def _quotation(spec: CardSpec) -> re.Match[str] | None:
    headline = re.escape(spec.headline)
    # Between quotation marks first: a short headline may also stand elsewhere in the sentence.
    patterns = f"(?<=[“\"']){headline}(?=[”\"'])", rf"(?<!\w){headline}(?!\w)"
    return next(filter(None, (re.search(p, spec.alt_text, re.IGNORECASE) for p in patterns)), None)


def with_new_words(now: CardSpec, before: CardSpec, made: CardSpec, language: Language) -> CardSpec:
    """Takes from `made` each text that nobody has changed since `before`."""
    spec = now.model_copy(update={"status": made.status})
    if now.category == before.category:
        spec = spec.model_copy(update={"category": made.category})
    if now.headline == before.headline:
        spec = with_headline(spec, made.headline)
        if without_ai_label(now.alt_text) == without_ai_label(before.alt_text):
            alt_text = labelled(made.alt_text, now.ai_art, language)
            spec = spec.model_copy(update={"alt_text": alt_text})
    return spec


def words_of(spec: CardSpec) -> tuple[str, str, str]:
    return spec.headline, spec.category, without_ai_label(spec.alt_text)


def no_art_note(reason: Message | str) -> Message:
    return msg("The card uses the outlet's own design instead of art. {reason}", reason=reason)


def notes_on_art(notes: Iterable[Message]) -> list[Message]:
    return [note for note in notes if note.template == no_art_note("").template]


def notes_on_words(notes: Iterable[Message]) -> list[Message]:
    return [note for note in notes if not notes_on_art([note])]

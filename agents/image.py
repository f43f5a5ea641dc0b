"""Makes a story's card from its Instagram caption."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from agents.shared.card_words import Words, built_in_words, write_words
from core.card import Brand, render_card
from core.card.editing import no_art_note, with_art
from core.card.labels import labelled
from core.card.pictures import clean_art, look_alike, size_of
from core.card.reviewer_notes import asks_for_other_art
from core.contracts.base import Language
from core.contracts.checks import Check
from core.contracts.images import NO_ART, Art, ArtOffer, CardSpec, ImageGenResult, ImageRequest
from core.contracts.models import AttemptLog, Writer
from core.messages import Message, Outage, WartaError, msg

_MAX_TRIES = 4
_SHARP_WIDTH, _USABLE_WIDTH = 900, 320
# Not part of the Markdown, so that an edited prompt cannot lose it.
_ART_RULES = (
    "A stylised editorial illustration, plainly painted rather than photographed, with its subject "
    "in the upper middle. No text, logos, game interface, screenshots or real people."
)


@dataclass(frozen=True)
class ArtSupply:
    """Each raises WartaError."""

    fetch: Callable[[str], bytes]  # by URL
    paint: Callable[[str], bytes]  # by prompt


def run(
    request: ImageRequest,
    brand: Brand,
    supply: ArtSupply,
    check: Check,
    writer: Writer | None,
    on_attempt: AttemptLog,
) -> ImageGenResult:
    """Always gives a card. Where a model failed on the way, the result names the failure."""
    failure: WartaError | None = None
    with ThreadPoolExecutor(1) as beside:
        wanted = request.art is None and not request.generate_with
        search = beside.submit(_find_art, request.offers, supply) if wanted else None
        try:
            words, notes = write_words(request, brand.language, check, writer, on_attempt)
        except WartaError as error:
            failure = error
            words, notes = built_in_words(request, brand.language, check)
    art, art_notes = search.result() if search else (request.art, [])
    if _rejects_art(request, words):
        art, art_notes = _other_art(request, supply)
    prompt = f"{words.image_prompt} {_ART_RULES}"
    if art is None and failure is None:
        try:
            picture = clean_art(supply.paint(prompt))
            art = Art(picture=picture, origin=request.generate_with, generated=True)
        except WartaError as error:
            failure = error
    if art is None:
        art, art_notes = _find_art([] if request.previous else request.offers, supply)
    spec = _spec(request, words, art, brand.language)
    return ImageGenResult(
        news_ref_title=request.news_ref_title,
        image_prompt=prompt,
        spec=spec,
        jpeg=render_card(spec, brand, art.picture),
        art=art,
        notes=[*([] if request.keep_words else notes), *art_notes],
        failure=failure.message if failure else None,
        outage=isinstance(failure, Outage),
    )


def _spec(request: ImageRequest, words: Words, art: Art, language: Language) -> CardSpec:
    spec = request.previous or CardSpec(
        headline="", category="", status=request.status, layout=request.layout
    )
    if not request.keep_words:
        spec = spec.model_copy(
            update={
                "headline": words.headline,
                "category": words.category,
                "status": request.status,
                "alt_text": labelled(words.alt_text, spec.ai_art, language),
            }
        )
    return spec if art is request.art else with_art(spec, art, language)


def _rejects_art(request: ImageRequest, words: Words) -> bool:
    if not (request.art and request.instruction):
        return False
    return words.other_art or asks_for_other_art(request.instruction)


def _other_art(request: ImageRequest, supply: ArtSupply) -> tuple[Art, list[Message]]:
    """Where there is none, the rejected picture still leaves the card."""
    origins = {art.origin for art in request.used_art}
    offers = [offer for offer in request.offers if offer.url not in origins]
    art, _ = _find_art(offers, supply, unlike=[a.picture for a in request.used_art if a.picture])
    if art.picture:
        return art, []
    reason = msg(
        "The story has no other picture. Upload one, generate one, or go back to an earlier one."
    )
    return Art(origin=NO_ART), [no_art_note(reason)]


def _find_art(
    offers: Sequence[ArtOffer], supply: ArtSupply, unlike: Sequence[bytes] = ()
) -> tuple[Art, list[Message]]:
    """The first sharp picture, or else the widest that is not a mere thumbnail."""
    best, best_width = Art(), _USABLE_WIDTH - 1
    reason = msg("The story's sources carry no picture.")
    for offer in offers[:_MAX_TRIES]:
        try:
            picture = clean_art(supply.fetch(offer.url))
        except WartaError as error:
            reason = error.message
            continue
        if any(look_alike(picture, other) for other in unlike):  # one picture, many addresses
            continue
        reason = msg("The story's picture is too small for a card.")
        if (width := size_of(picture)[0]) > best_width:
            best, best_width = Art(picture=picture, origin=offer.url, credit=offer.credit), width
        if width >= _SHARP_WIDTH:
            break
    return best, [] if best.picture else [no_art_note(reason)]

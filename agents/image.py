"""Makes a story's card from its Instagram caption."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from agents.asking import LANGUAGE_NAMES, Fault, ask
from core.card import Brand, headlines, render_card
from core.card.editing import no_art_note, with_art
from core.card.headlines import Check
from core.card.labels import labelled, without_ai_label
from core.card.lettering import lettered, set_headline
from core.card.pictures import clean_art, size_of
from core.card.wording import set_category
from core.contracts.base import Language
from core.contracts.images import Art, ArtOffer, CardSpec, ImageGenResult, ImageRequest
from core.contracts.models import AttemptLog, Writer
from core.messages import Message, Outage, WartaError, msg
from core.sentences import split_sentences

_MAX_TRIES = 4
_SHARP_WIDTH, _USABLE_WIDTH = 900, 320
_LONGEST_ALT_TEXT = 600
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


class _Words(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    headline: str = Field(min_length=1)
    category: str = Field(min_length=1)
    alt_text: str = Field(min_length=1)
    image_prompt: str = Field(min_length=1)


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
            words, notes = _write(request, brand.language, check, writer, on_attempt)
        except WartaError as error:
            failure = error
            words, notes = _built_in(request, brand.language, check)
    art, art_notes = search.result() if search else (request.art, [])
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


def _spec(request: ImageRequest, words: _Words, art: Art, language: Language) -> CardSpec:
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
    return spec if request.art else with_art(spec, art, language)


def _write(
    request: ImageRequest,
    language: Language,
    check: Check,
    writer: Writer | None,
    on_attempt: AttemptLog,
) -> tuple[_Words, list[Message]]:
    if writer is None:
        words, notes = _built_in(request, language, check)
        if request.instruction:
            notes.append(msg("With no model, the card cannot follow a note. Edit it by hand."))
        return words, notes
    material = {"caption": without_ai_label(request.caption), "status": request.status.value}
    directions = "Prepare the card."
    if request.previous:
        material["previous headline"] = request.previous.headline
    if request.instruction:
        directions += f" The editor asks for this, within the facts: {request.instruction}"
    answer = ask(
        writer,
        on_attempt,
        agent="image",
        reply=_Words,
        material=material,
        variables={"language": LANGUAGE_NAMES[language]},
        overrides=request.prompts,
        directions=directions,
        review=lambda words: [] if request.keep_words else _faults(words, check),
        max_tokens=1500,
    )
    if not answer.faults:
        words = answer.value
        # Alt text is easily approved unread, so a doubtful one is replaced rather than flagged.
        if len(words.alt_text) > _LONGEST_ALT_TEXT or check(words.alt_text).errors:
            plain = headlines.describe(words.headline, language)
            words = words.model_copy(update={"alt_text": plain})
        return words, []
    words, notes = _built_in(request, language, check)
    note = msg(
        "The model's headline was set aside, and this one was chosen without it. {fault}",
        fault=answer.faults[0].message,
    )
    return words.model_copy(update={"image_prompt": answer.value.image_prompt}), [note, *notes]


def _faults(words: _Words, check: Check) -> list[Fault]:
    faults = [Fault("content", finding.message) for finding in check(words.headline).errors]
    for measure, text in ((set_headline, words.headline), (set_category, words.category)):
        try:
            measure(text)
        except WartaError as error:
            faults.append(Fault("format", error.message))
    return faults


def _built_in(
    request: ImageRequest, language: Language, check: Check
) -> tuple[_Words, list[Message]]:
    caption, title, notes = request.caption, request.news_ref_title, []
    titles = [title, *request.other_titles]
    headline = headlines.pick_headline(caption, titles, check)
    if headline and _opens_with_a_lede(caption, titles, check):
        headline = min(headlines.pick_headline("", titles, check) or headline, headline, key=len)
    if headline and request.previous and not headlines.pick_headline(caption, [], check):
        notes.append(msg("The caption's first sentence makes no headline, so this is a source's."))
    if headline is None:
        headline = lettered(
            headlines.stand_in_headline(caption, title, request.originator, language)
        )
        notes.append(
            msg(
                "Neither the caption's first sentence nor the title fits the card, so it has a "
                "general headline. Write one of about 60 characters."
            )
        )
    news = " ".join(without_ai_label(caption).split()) or title
    words = _Words(
        headline=headline,
        category=headlines.pick_category(f"{headline} {title}", language),
        alt_text=headlines.describe(headline, language),
        image_prompt=f"The setting and mood of this gaming news: {news[:600]}",
    )
    return words, notes


def _opens_with_a_lede(caption: str, titles: Sequence[str], check: Check) -> bool:
    """A source's own sentence was not written for a card, and is no editor's choice of words."""
    opening = "".join(split_sentences(caption)[:1])
    copied = any(each.sentence and each.sentence in opening for each in check(opening).evidence)
    return copied and not any(title in opening for title in titles)


def _find_art(offers: Sequence[ArtOffer], supply: ArtSupply) -> tuple[Art, list[Message]]:
    """The first sharp picture, or else the widest that is not a mere thumbnail."""
    best, best_width = Art(), _USABLE_WIDTH - 1
    reason = msg("The story's sources carry no picture.")
    for offer in offers[:_MAX_TRIES]:
        try:
            picture = clean_art(supply.fetch(offer.url))
        except WartaError as error:
            reason = error.message
            continue
        reason = msg("The story's picture is too small for a card.")
        if (width := size_of(picture)[0]) > best_width:
            best, best_width = Art(picture=picture, origin=offer.url, credit=offer.credit), width
        if width >= _SHARP_WIDTH:
            break
    return best, [] if best.picture else [no_art_note(reason)]

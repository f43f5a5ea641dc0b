"""Makes the slides that follow a carousel's cover, from the story's findings."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.shared.article_text import leading_text
from agents.shared.asking import LANGUAGE_NAMES, Fault, ask
from core.card import Brand, check_fit, render_card
from core.card.editing import with_art
from core.card.labels import without_ai_label
from core.card.pictures import clean_art, look_alike, size_of
from core.contracts.checks import CheckResult
from core.contracts.images import Art, ArtOffer, CardSpec, ImageGenResult, Match
from core.contracts.models import AttemptLog, Writer
from core.contracts.slides import Slide, SlidesRequest, SlideWords
from core.facts.words import stems
from core.messages import Outage, WartaError, msg
from core.slides import built_in
from core.slides.fixed_words import closing_slide
from core.slides.making import ROOM
from core.slides.shapes import shape_of
from core.slides.words import FIELDS, described, is_blank, on_slide

CheckSlide = Callable[[CardSpec], CheckResult]

_LIST_CHARACTERS = 30_000
_NARROWEST_ART = 600  # pixels


class _Written(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    kind: Literal["point", "list", "quotation", "score"]
    headline: str = ""
    body: str = ""
    items: list[str] = []
    speaker: str = ""
    matches: list[Match] = []


class _Reply(BaseModel):
    slides: list[_Written] = Field(min_length=1)
    partial: bool = False


def write(
    request: SlidesRequest,
    brand: Brand,
    check: CheckSlide,
    writer: Writer | None,
    on_attempt: AttemptLog,
) -> SlideWords:
    """Always gives slides. Where a model failed, the result names the failure."""
    plain = partial(built_in.write_slides, request.brief, request.language, partial(_fits, brand))
    if writer is None:
        return plain()
    try:
        words = _ask(request, brand, check, writer, on_attempt)
    except WartaError as error:
        failed = {"failure": error.message, "outage": isinstance(error, Outage)}
        return plain().model_copy(update=failed)
    return words if words.specs else plain().model_copy(update={"notes": words.notes})


def draw(
    request: SlidesRequest,
    words: SlideWords,
    cover: ImageGenResult,
    offers: Sequence[ArtOffer],
    brand: Brand,
    fetch: Callable[[str], bytes],
) -> list[Slide]:
    """Adds the closing slide, art and alt text."""
    language = request.language
    closing = closing_slide(request.brief, language, partial=words.partial)
    if not _fits(brand, closing):
        raise WartaError(msg("The credit is too long for a slide. Shorten it under Facts."))
    has_points = any(spec.kind == "point" for spec in words.specs)
    spare = _further_art(offers, cover.art, fetch) if has_points else []
    of_many = shape_of(request.brief.sources[0]) == "list"
    slides = []
    for spec in [*words.specs, closing]:
        suited = (art for art in spare if not of_many or _shows(art, spec.headline))
        art = next(suited, Art()) if spec.kind == "point" else Art()
        spare = [each for each in spare if each is not art]
        spec = with_art(spec.model_copy(update={"layout": cover.spec.layout}), art, language)
        spec = described(spec, language)
        slides.append(Slide(spec=spec, art=art, jpeg=render_card(spec, brand, art.picture)))
    return slides


def _ask(
    request: SlidesRequest, brand: Brand, check: CheckSlide, writer: Writer, on_attempt: AttemptLog
) -> SlideWords:
    def specs_of(reply: _Reply) -> list[CardSpec]:
        blank = {"headline": "", "category": "", "status": request.brief.status}
        shown = [each.model_dump(include={"kind", *FIELDS[each.kind]}) for each in reply.slides]
        return [CardSpec.model_validate(blank | each) for each in shown[:ROOM]]

    def faults_of(reply: _Reply) -> list[Fault]:
        return [
            Fault(fault.kind, on_slide(fault.message, place, count=2))
            for place, spec in enumerate(specs_of(reply))
            for fault in _faults(spec, brand, check)
        ]

    directions = "Write the slides."
    if request.feedback:
        directions += " Mend what the fact-checker found in the previous ones."
    if request.instruction:
        directions += f" The editor asks for this, within the facts: {request.instruction}"
    reply = ask(
        writer,
        on_attempt,
        agent="image",
        prompt="slides",
        reply=_Reply,
        material=_material(request),
        variables={"language": LANGUAGE_NAMES[request.language]},
        overrides=request.prompts,
        directions=directions,
        review=faults_of,
    ).value
    judged = [(spec, _faults(spec, brand, check)) for spec in specs_of(reply)]
    notes = [
        msg("One of the model's slides was left out. {fault}", fault=faults[0].message)
        for _, faults in judged
        if faults
    ]
    sound = [spec for spec, faults in judged if not faults]
    is_listing = shape_of(request.brief.sources[0]) in ("list", "patch")
    lost = is_listing and len(sound) < len(reply.slides)
    return SlideWords(specs=sound, partial=reply.partial or lost, notes=notes)


def _material(request: SlidesRequest) -> dict[str, object]:
    brief, lead = request.brief, request.brief.sources[0]
    material: dict[str, object] = {
        "caption": without_ai_label(request.caption),
        "status": brief.status.value,
        "findings": [each.model_dump(exclude={"source"}) for each in brief.key_findings],
        "figures": [each.model_dump(include={"claim", "value"}) for each in brief.data_points],
    }
    if shape_of(lead):  # a few findings cannot hold a whole list
        material["source's list"] = f"{lead.title}\n\n{leading_text(lead.text, _LIST_CHARACTERS)}"
    if request.feedback:
        material["fact-checker's feedback"] = request.feedback
    return material


def _faults(spec: CardSpec, brand: Brand, check: CheckSlide) -> list[Fault]:
    if is_blank(spec):
        return [Fault("format", msg("It is empty. Fill it in or remove it."))]
    try:
        check_fit(spec, brand)
    except WartaError as error:
        return [Fault("format", error.message)]
    return [Fault("content", finding.message) for finding in check(spec).errors]


def _fits(brand: Brand, spec: CardSpec) -> bool:
    with suppress(WartaError):
        check_fit(spec, brand)
        return True
    return False


def _further_art(
    offers: Sequence[ArtOffer], cover_art: Art, fetch: Callable[[str], bytes]
) -> list[Art]:
    """The sharp pictures that the cover does not show, each once however many addresses it has."""

    def fetched(offer: ArtOffer) -> bytes | None:
        with suppress(WartaError):
            return clean_art(fetch(offer.url))
        return None

    others = [offer for offer in offers if offer.url != cover_art.origin]
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(fetched, others))
    kept = [cover_art]
    for offer, picture in zip(others, pictures, strict=True):
        if not picture or size_of(picture)[0] < _NARROWEST_ART:
            continue
        if not any(art.picture and look_alike(picture, art.picture) for art in kept):
            kept.append(Art(picture=picture, origin=offer.url, credit=offer.credit))
    return kept[1:]


def _shows(art: Art, headline: str) -> bool:
    """In a list of games, only its file's name tells which game a picture is of."""
    name = stems(re.sub(r"\(.*", "", headline))
    return bool(name) and name <= stems(re.sub(r"[\W_]", " ", art.origin.rpartition("/")[2]))

"""The image stage: a card for the Instagram caption, and a carousel's slides."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

import agents.image
import agents.slides
from connectors.sources.pictures import fetch_picture
from core.card.reviewer_notes import asks_only_for_other_art
from core.checks import check_card, check_headline
from core.contracts.base import CARD_MADE_FOR, Part
from core.contracts.images import ImageGenResult, ImageRequest
from core.contracts.slides import Slide, SlidesRequest, SlideWords
from core.facts.status import status_of
from core.messages import Outage, WartaError, msg
from core.slides.words import statements_of
from pipeline.drafts import cards
from pipeline.drafts.checks import check_context, has_fact_checker
from pipeline.news.collecting import trusted_hosts
from pipeline.spending import metered_painter
from pipeline.stages.card_arrival import CardArrival
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome


def perform(work: DraftWork) -> Outcome:
    room = work.room
    with room.db.read() as session:
        request = _request(work, session)
        brand = cards.brand_of(room, session)
        context = check_context(room, session, work.draft)
    for_slides = _slides_request(work, request)
    work.admit((request, for_slides) if for_slides else request)
    needs_model = request.generate_with or not request.keep_words
    writer = work.writer("image") if needs_model or for_slides else None
    supply = agents.image.ArtSupply(
        fetch=partial(fetch_picture, trusted_hosts=trusted_hosts(room)),
        paint=partial(metered_painter.paint, room, draft_id=work.draft.id, salt=work.order.salt),
    )
    is_read = writer is not None and has_fact_checker(room)
    context, log = replace(context, judgements={}, guesses=not is_read), work.log_attempt
    check = partial(check_headline, context=context)
    make_card = partial(
        agents.image.run, request, brand, supply, check, writer if needs_model else None, log
    )
    slides: list[Slide] = []
    if for_slides is None:
        result = make_card()
    else:
        with ThreadPoolExecutor(1) as beside:  # so that slides add no link to the chain of calls
            card = beside.submit(copy_context().run, make_card)
            check_slide = partial(check_card, context=context)
            words = agents.slides.write(for_slides, brand, check_slide, writer, log)
        result = card.result()
        slides = agents.slides.draw(for_slides, words, result, request.offers, brand, supply.fetch)
        result = _with_slides(result, words, slides)

    failed = Outage if result.outage else WartaError
    if result.failure and request.previous and needs_model:
        raise failed(msg("The card is unchanged. {reason}", reason=result.failure))
    wrote = (slides or not request.keep_words) and not result.failure
    author = writer.model if writer and wrote else BUILT_IN
    if author == BUILT_IN and request.generate_with and result.art.generated:
        author = request.generate_with
    arrival = CardArrival(work, result, brand, author, request.keep_words, slides)
    error = None
    if result.failure:
        error = failed(msg("The card was made without the model. {reason}", reason=result.failure))
    return Outcome(result, arrival.save, error, set_aside=arrival.set_aside)


def _with_slides(card: ImageGenResult, words: SlideWords, slides: list[Slide]) -> ImageGenResult:
    return card.model_copy(
        update={
            "slides": [slide.spec for slide in slides],
            "notes": [*card.notes, *words.notes],
            "failure": card.failure or words.failure,
            "outage": card.outage or words.outage,
        }
    )


def _slides_request(work: DraftWork, card: ImageRequest) -> SlidesRequest | None:
    """A carousel's slides are written again whenever its cover's words are."""
    wanted = not card.keep_words if work.content.is_carousel else work.order.carousel
    if not (wanted and work.brief):
        return None
    return SlidesRequest(
        brief=work.brief,
        caption=card.caption,
        language=work.preferences.language,
        instruction=card.instruction,
        feedback=card.feedback,
        prompts=card.prompts,
    )


def _request(work: DraftWork, session: Session) -> ImageRequest:
    content, order, brief, asked = work.content, work.order, work.brief, work.order.generate_art
    card = cards.slide_in(content, order.slide) if content.pictures else None
    caption = content.caption(CARD_MADE_FOR)
    if card and card.spec.kind != "cover":  # its art is to suit its own words
        caption = "\n".join([card.spec.headline, *statements_of(card.spec), caption])
    only_slides = order.carousel and not (content.is_carousel or order.feedback or order.together)
    # A card whose art could not be found looks again. Any other keeps what it has.
    keeps_art = card is not None and asked is None and (card.spec.art_origin != "" or only_slides)
    by_default = card is None and work.preferences.default_art == "generated"
    generates = by_default if asked is None else asked
    note = work.order.instruction
    in_step = Part.IMAGE not in work.content.outdated and not work.order.feedback
    only_art = asked is not None or (keeps_art and in_step and asks_only_for_other_art(note))
    return ImageRequest(
        news_ref_title=work.draft.title,
        caption=caption,
        status=brief.status if brief else status_of(caption or work.draft.title),
        originator=brief.originator if brief else "",
        other_titles=[source.title for source in brief.sources] if brief else [],
        layout=work.preferences.layout,
        previous=card.spec if card else None,
        keep_words=card is not None and (only_art or only_slides),
        art=cards.art_of(session, card) if card and keeps_art else None,
        offers=cards.offers_for(session, work.draft),
        used_art=cards.used_art(session, work.draft) if note else [],
        generate_with=work.preferences.image_model if generates else "",
        instruction=note,
        feedback=work.order.feedback,
        prompts=work.preferences.prompts,
    )

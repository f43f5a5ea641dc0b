"""The image stage: a card for the Instagram caption."""

from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

import agents.image
from connectors.sources.pictures import fetch_picture
from core.card.reviewer_notes import asks_only_for_other_art
from core.checks import check_headline
from core.contracts.base import CARD_MADE_FOR, Part
from core.contracts.images import ImageRequest
from core.facts.status import status_of
from core.messages import Outage, WartaError, msg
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
    work.admit(request)
    needs_model = request.generate_with or not request.keep_words
    writer = work.writer("image") if needs_model else None
    supply = agents.image.ArtSupply(
        fetch=partial(fetch_picture, trusted_hosts=trusted_hosts(room)),
        paint=partial(metered_painter.paint, room, draft_id=work.draft.id, salt=work.order.salt),
    )
    is_read = writer is not None and has_fact_checker(room)
    check = partial(check_headline, context=replace(context, judgements={}, guesses=not is_read))
    result = agents.image.run(request, brand, supply, check, writer, work.log_attempt)

    failed = Outage if result.outage else WartaError
    if result.failure and request.previous:
        raise failed(msg("The card is unchanged. {reason}", reason=result.failure))
    author = writer.model if writer and not (request.keep_words or result.failure) else BUILT_IN
    if author == BUILT_IN and request.generate_with and result.art.generated:
        author = request.generate_with
    arrival = CardArrival(work, result, brand, author, request.keep_words)
    error = None
    if result.failure:
        error = failed(msg("The card was made without the model. {reason}", reason=result.failure))
    return Outcome(result, arrival.save, error, set_aside=arrival.set_aside)


def _request(work: DraftWork, session: Session) -> ImageRequest:
    card, brief, asked = work.content.image, work.brief, work.order.generate_art
    caption = work.content.caption(CARD_MADE_FOR)
    # A card whose art could not be found looks again. Any other keeps what it has.
    keeps_art = card is not None and asked is None and card.spec.art_origin != ""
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
        keep_words=card is not None and only_art,
        art=cards.art_of(session, card) if card and keeps_art else None,
        offers=cards.offers_for(session, work.draft),
        used_art=cards.used_art(session, work.draft) if note else [],
        generate_with=work.preferences.image_model if generates else "",
        instruction=note,
        feedback=work.order.feedback,
        prompts=work.preferences.prompts,
    )

"""The image stage: a card for the Instagram caption."""

from functools import partial

from sqlalchemy.orm import Session

import agents.image
from connectors.sources.pictures import fetch_picture
from core.card import Brand, render_card
from core.card.editing import notes_on_words, with_art
from core.checks import check_headline
from core.contracts.drafts import Card, Part
from core.contracts.images import ImageGenResult, ImageRequest
from core.facts.status import status_of
from core.messages import Outage, WartaError, msg
from pipeline.drafts import cards
from pipeline.drafts.blockers import check_context
from pipeline.drafts.revisions import changes_since, revise
from pipeline.news.collecting import trusted_hosts
from pipeline.spending import metered_painter
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome
from pipeline.store import drafts
from pipeline.store.drafts import Draft


def perform(work: DraftWork) -> Outcome:
    room = work.room
    with room.db.read() as session:
        request = _request(work, session)
        brand = cards.brand_of(room, session)
        context = check_context(room, session, work.draft)
    work.admit(request)
    writer = work.writer("image")
    supply = agents.image.ArtSupply(
        fetch=partial(fetch_picture, trusted_hosts=trusted_hosts(room)),
        paint=partial(metered_painter.paint, room, draft_id=work.draft.id, salt=work.order.salt),
    )
    check = partial(check_headline, context=context)
    result = agents.image.run(request, brand, supply, check, writer, work.log_attempt)

    failed = Outage if result.outage else WartaError
    if result.failure and request.previous:
        raise failed(msg("The card is unchanged. {reason}", reason=result.failure))
    if request.keep_words:
        return Outcome(result, partial(_swap_art, work, result, brand))

    def save(session: Session) -> None:
        card = cards.store_card(
            room, session, result.spec, result.jpeg, result.art, result.image_prompt
        )
        work.land(
            session,
            Part.IMAGE,
            lambda content: cards.with_card(room, session, work.draft, content, card),
            writer=None if result.failure else writer,
            notes=result.notes,
        )

    if result.failure:
        reason = msg("The card was made without the model. {reason}", reason=result.failure)
        return Outcome(result, save, failed(reason))
    return Outcome(result, save)


def _request(work: DraftWork, session: Session) -> ImageRequest:
    card, brief, asked = work.content.image, work.brief, work.order.generate_art
    caption = work.content.caption_ig
    # A card whose art could not be found looks again. Any other keeps what it has.
    keeps_art = card is not None and asked is None and card.spec.art_origin != ""
    by_default = card is None and work.preferences.default_art == "generated"
    generates = by_default if asked is None else asked
    return ImageRequest(
        news_ref_title=work.draft.title,
        caption=caption,
        status=brief.status if brief else status_of(caption or work.draft.title),
        originator=brief.originator if brief else "",
        other_titles=[source.title for source in brief.sources] if brief else [],
        layout=work.preferences.layout,
        previous=card.spec if card else None,
        keep_words=card is not None and asked is not None,
        art=cards.art_of(session, card) if card and keeps_art else None,
        offers=cards.offers_for(session, work.draft),
        generate_with=work.preferences.image_model if generates else "",
        instruction=work.order.instruction,
        prompts=work.preferences.prompts,
    )


def _swap_art(work: DraftWork, result: ImageGenResult, brand: Brand, session: Session) -> None:
    """Paid art goes onto the card as it is now, even if its words were edited meanwhile."""
    room, draft = work.room, work.locked(session)
    content = drafts.content(session, draft)
    if not content.image or work.is_approved(session):
        return
    spec = with_art(content.image.spec, result.art, brand.language)
    jpeg = result.jpeg if spec == result.spec else render_card(spec, brand, result.art.picture)
    card = cards.store_card(room, session, spec, jpeg, result.art, result.image_prompt)
    author = result.art.origin if result.art.generated else BUILT_IN
    asked_over = drafts.content(session, draft, work.order.base_revision).image
    if asked_over and not _same_art(asked_over, content.image):
        _file_behind_chosen_art(work, session, draft, card, author)
        return
    cards.replace_card(
        room,
        session,
        draft,
        card,
        author=author,
        by_hand=Part.IMAGE in content.hand_edited,
        notes=[*notes_on_words(content.notes.get(Part.IMAGE, [])), *result.notes],
    )


def _same_art(one: Card, other: Card) -> bool:
    return (one.art, one.spec.art_origin) == (other.art, other.spec.art_origin)


def _file_behind_chosen_art(
    work: DraftWork, session: Session, draft: Draft, late: Card, author: str
) -> None:
    """Art that was chosen meanwhile stays. The late card joins the history, and so the choices."""
    chosen = drafts.content(session, draft)
    chooser = changes_since(session, draft, Part.IMAGE, work.order.base_revision)[-1]
    filed = chosen.model_copy(update={"image": late})
    add = partial(
        revise, work.room, session, draft, Part.IMAGE, outdated=Part.IMAGE in chosen.outdated
    )
    add(filed, author=author, by_hand=False)
    add(chosen, author=chooser.author, by_hand=chooser.by_hand)

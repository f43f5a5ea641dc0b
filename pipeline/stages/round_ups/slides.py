"""A round-up's carousel: a cover, a slide for each story with that story's art, and the sources."""

from dataclasses import replace
from functools import partial

from sqlalchemy.orm import Session

import agents.image
from connectors.sources.pictures import fetch_picture
from core.builtin_writer.hashtags import hashtags
from core.card import Brand, render_card
from core.card.editing import with_art
from core.checks import CheckContext, check_headline
from core.contracts.base import CARD_MADE_FOR, Part
from core.contracts.drafts import Card
from core.contracts.images import Art, CardSpec, ImageGenResult, ImageRequest
from core.contracts.models import Writer
from core.facts.status import status_of
from core.messages import Outage, WartaError, msg
from core.round_ups import composing
from core.round_ups.checking import about
from core.round_ups.context import RoundUpContext
from core.slides.words import described
from pipeline.drafts import cards
from pipeline.drafts.checks import has_fact_checker, round_up_context
from pipeline.drafts.side_by_side import side_by_side
from pipeline.news.collecting import trusted_hosts
from pipeline.spending import metered_painter
from pipeline.stages import image
from pipeline.stages.round_ups.failures import named
from pipeline.stages.work import BUILT_IN, DraftWork, Outcome


def perform(work: DraftWork) -> Outcome:
    room, before = work.room, work.content.pictures
    if before and work.order.generate_art is not None:  # only one picture's art is to change
        return image.perform(work)
    with room.db.read() as session:
        brand = cards.brand_of(room, session)
        context = round_up_context(room, session, work.draft, work.content)
        earlier = {card.spec.story_id: card for card in reversed(before) if card.spec.story_id}
        arts = {
            id_: cards.art_of(session, earlier[id_]) for id_ in context.stories if id_ in earlier
        }
        wanted = [
            id_ for id_ in context.stories if id_ in work.wanted_stories or id_ not in earlier
        ]
        requests = {id_: _request(work, session, context, id_, earlier.get(id_)) for id_ in wanted}
    work.admit(requests)
    writer, language = work.writer("image"), brand.language

    def make(story_id: int) -> ImageGenResult:
        request, story = requests[story_id], context.stories[story_id]
        result = _card(work, request, story, brand, writer)
        spec = composing.story_slide(result.spec, story_id, request.caption, story, brand)
        return result.model_copy(
            update={"spec": spec, "jpeg": render_card(spec, brand, result.art.picture)}
        )

    made, failures = side_by_side(make, requests)
    fell_back = {
        id_: (Outage if each.outage else WartaError)(each.failure)
        for id_, each in made.items()
        if each.failure
    }
    if error := named(work, failures | fell_back if before else failures):
        raise error
    arts |= {id_: each.art for id_, each in made.items()}
    layout = before[0].spec.layout if before else work.preferences.layout
    # The last story's art, because X shows only the first pictures and side by side.
    art = next((arts[id_] for id_ in reversed(list(context.stories)) if arts[id_].picture), Art())
    cover = with_art(composing.cover(len(context.stories), layout, language), art, language)
    ends = [
        (described(cover, language), art),
        (composing.closing(context.stories.values(), layout, language), Art()),
    ]
    drawn = [(spec, render_card(spec, brand, art.picture), art) for spec, art in ends]
    author = writer.model if writer and not fell_back else BUILT_IN
    notes = [
        about(context.subjects[id_].title, note)
        for id_, each in made.items()
        for note in each.notes
    ]

    def pictures(session: Session) -> list[Card]:
        def stored(spec: CardSpec, jpeg: bytes, art: Art) -> Card:
            return cards.store_card(room, session, spec, jpeg, art)

        slides = earlier | {
            id_: stored(each.spec, each.jpeg, each.art) for id_, each in made.items()
        }
        return [stored(*drawn[0]), *(slides[id_] for id_ in context.stories), stored(*drawn[1])]

    def save(session: Session) -> None:
        if work.is_taken_over(session, Part.IMAGE):
            set_aside(session)
        else:
            change = partial(
                cards.with_pictures, room, session, work.draft, pictures=pictures(session)
            )
            work.put(session, Part.IMAGE, change, author=author, notes=notes)

    def set_aside(session: Session) -> None:
        work.set_aside(session, Part.IMAGE, pictures(session), author, notes)

    if error := named(work, fell_back):
        error = type(error)(
            msg("The card was made without the model. {reason}", reason=error.message)
        )
    return Outcome(made, save, error, set_aside=set_aside)


def _card(
    work: DraftWork, request: ImageRequest, story: CheckContext, brand: Brand, writer: Writer | None
) -> ImageGenResult:
    is_read = writer is not None and has_fact_checker(work.room)
    check = partial(check_headline, context=replace(story, judgements={}, guesses=not is_read))
    fetch = partial(fetch_picture, trusted_hosts=trusted_hosts(work.room))
    paint = partial(metered_painter.paint, work.room, draft_id=work.draft.id, salt=work.order.salt)
    supply = agents.image.ArtSupply(fetch, paint)
    return agents.image.run(request, brand, supply, check, writer, work.log_attempt)


def _request(
    work: DraftWork, session: Session, context: RoundUpContext, story_id: int, slide: Card | None
) -> ImageRequest:
    brief, title = context.stories[story_id].brief, context.subjects[story_id].title
    paragraph = context.told_in(work.content.caption(CARD_MADE_FOR), story_id, credited=True)
    findings = [each.text for each in brief.key_findings] if brief else []
    as_a_card = {"kind": "cover", "body": ""}
    return ImageRequest(
        news_ref_title=title,
        # A story whose title does not fit a card is headed by the subject that its hashtag names.
        caption="\n".join([paragraph or title, *hashtags(title, findings)[:1]]),
        status=brief.status if brief else status_of(paragraph or title),
        originator=brief.originator if brief else "",
        other_titles=[source.title for source in brief.sources] if brief else [],
        layout=work.preferences.layout,
        previous=slide.spec.model_copy(update=as_a_card) if slide else None,
        art=cards.art_of(session, slide) if slide and slide.spec.art_origin else None,
        offers=cards.offers_for(session, work.draft, story_id),
        used_art=cards.used_art(session, work.draft) if work.order.instruction else [],
        instruction=work.order.instruction,
        feedback=(work.order.only or {}).get(story_id, ""),
        prompts=work.preferences.prompts,
    )

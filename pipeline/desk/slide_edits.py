"""Switching to a carousel, and adding, moving and removing its slides."""

from collections.abc import Callable

from sqlalchemy.orm import Session

from core.card import render_card
from core.card.editing import with_art
from core.contracts.base import Part
from core.contracts.drafts import Card, DraftContent, DraftKind
from core.contracts.images import MAX_SLIDES, Art, CardSpec, SlideKind
from core.contracts.research import ResearchBrief
from core.contracts.slides import Shape
from core.messages import WartaError, msg
from core.own_posts import sponsorship
from core.slides.shapes import shape_of
from core.slides.words import described
from pipeline.drafts import cards
from pipeline.newsroom import Newsroom
from pipeline.stages import carousels
from pipeline.store import drafts


def suggestion(brief: ResearchBrief | None) -> Shape | None:
    """What makes this story better as a carousel, if anything does."""
    return shape_of(brief.sources[0]) if brief else None


def switch(room: Newsroom, draft_id: int, carousel: bool, by: str) -> None:
    with room.db.write() as session:
        carousels.switch(room, session, drafts.get(session, draft_id, lock=True), carousel, by)


def add(
    room: Newsroom, draft_id: int, kind: SlideKind, after: int, by: str, art: Art | None = None
) -> int:
    """Puts a blank slide behind `after`, in its colours and about its story. Gives its id."""
    with room.db.read() as session:
        content = drafts.content(session, drafts.get(session, draft_id))
        beside, brand = cards.slide_in(content, after).spec, cards.brand_of(room, session)
        status = cards.status_for(session, content, beside)
    art = art or Art()
    spec = CardSpec(
        kind=kind,
        headline="",
        category=sponsorship.category(True, brand.language) if content.sponsored else "",
        status=status,
        layout=beside.layout,
        story_id=beside.story_id,
    )
    spec = described(with_art(spec, art, brand.language), brand.language)
    jpeg, slide_id = render_card(spec, brand, art.picture), cards.new_slide_id()

    def with_it(session: Session, content: DraftContent) -> list[Card]:
        place = content.pictures.index(cards.slide_in(content, after)) + 1
        card = cards.store_card(room, session, spec, jpeg, art, slide_id=slide_id)
        return [*content.pictures[:place], card, *content.pictures[place:]]

    _rearrange(room, draft_id, by, with_it)
    return slide_id


def move(room: Newsroom, draft_id: int, slide: int, place: int, by: str) -> None:
    """`place` counts from 0. It is a place and not a step, so that a double tap moves it once."""

    def moved(_: Session, content: DraftContent) -> list[Card]:
        others = [card for card in content.pictures if card.id != slide]
        return [*others[:place], cards.slide_in(content, slide), *others[place:]]

    _rearrange(room, draft_id, by, moved)


def remove(room: Newsroom, draft_id: int, slide: int, by: str) -> None:
    _rearrange(room, draft_id, by, lambda _, now: [c for c in now.pictures if c.id != slide])


def _rearrange(
    room: Newsroom, draft_id: int, by: str, change: Callable[[Session, DraftContent], list[Card]]
) -> None:
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        content = drafts.content(session, draft)
        if (pictures := change(session, content)) == content.pictures:
            return
        if len(pictures) > MAX_SLIDES:
            raise WartaError(
                msg("A carousel holds {limit} slides at most. Remove one first.", limit=MAX_SLIDES)
            )
        if not pictures and draft.kind is not DraftKind.OWN:
            raise WartaError(msg("A post needs a picture. Add another before you remove this one."))
        if draft.kind is not DraftKind.OWN and pictures[0].id != content.pictures[0].id:
            raise WartaError(msg("The cover stays first, because it tells the news."))
        notes = content.notes.get(Part.IMAGE, [])
        cards.replace_pictures(room, session, draft, pictures, author=by, by_hand=True, notes=notes)

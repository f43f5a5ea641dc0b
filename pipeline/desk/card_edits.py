"""The card studio. Every change here redraws one picture, at no cost.

`slide` is a picture's `Card.id`, so that an edit finds it wherever it has been moved.
"""

from collections.abc import Callable
from dataclasses import dataclass

from core.card import render_card
from core.card.editing import notes_on_art, notes_on_words, with_art
from core.card.geometry import WIDTH
from core.card.labels import labelled, without_ai_label
from core.card.pictures import grid_crop, size_of
from core.contracts.base import Language, Part
from core.contracts.drafts import Card, DraftContent, DraftKind
from core.contracts.images import MAX_ALT_TEXT, NO_ART, Art, CardSpec, Layout
from core.messages import Message, WartaError, msg
from core.own_posts.fitting import uploaded_art
from core.slides.words import TextField, box_name, described, has_plain_alt_text, text_in, with_text
from core.text.typed_values import read_text
from pipeline.drafts import cards
from pipeline.drafts.kept_texts import Typed, keeping
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_painter
from pipeline.store import blobs, drafts

_Change = Callable[[Card, Art, Language], tuple[CardSpec, Art]]


@dataclass(frozen=True)
class Preview:
    jpeg: bytes  # the very file that is sent
    warning: Message | None


@dataclass(frozen=True)
class Generation:
    dollars: float
    obstacle: Message | None


def preview(room: Newsroom, card: Card, *, in_grid: bool = False) -> Preview:
    with room.db.read() as session:
        jpeg, art = blobs.get(session, card.jpeg), cards.art_of(session, card)
    warning = None
    if art.picture and (width := size_of(art.picture)[0]) < WIDTH:
        warning = msg(
            "The art is only {width} px wide and may look soft. {best} px or more is best.",
            width=width,
            best=WIDTH,
        )
    return Preview(grid_crop(jpeg) if in_grid else jpeg, warning)


def generation(room: Newsroom) -> Generation:
    return Generation(metered_painter.price(room), metered_painter.obstacle(room))


def save_text(
    room: Newsroom,
    draft_id: int,
    field: TextField,
    text: str,
    base: int,
    by: str,
    typist: str = "",
    slide: int = 0,
) -> int:
    """A text that is refused is kept, and blocks approval until its author chooses a version."""
    with keeping(room, Typed(draft_id, Part.IMAGE, box_name(field, slide), text, base, by, typist)):
        return put_text(room, draft_id, field, text, base, by, slide)


def put_text(
    room: Newsroom, draft_id: int, field: TextField, text: str, base: int, by: str, slide: int = 0
) -> int:
    """Raises where the text does not fit, or where someone changed this same field first."""
    change = _with_text(room, draft_id, field, text, base)
    return _redraw(room, draft_id, slide, by, change, typed=True)


def text_fault(
    room: Newsroom, draft_id: int, field: TextField, text: str, slide: int = 0
) -> Message | None:
    """Why today's picture cannot take the text. It is drawn to find out, and nothing is saved."""
    try:
        with room.db.read() as session:
            draft = drafts.get(session, draft_id)
            card = cards.slide_in(drafts.content(session, draft), slide)
            old_art, brand = cards.art_of(session, card), cards.brand_of(room, session)
        change = _with_text(room, draft_id, field, text, draft.revision)
        spec, art = change(card, old_art, brand.language)
        render_card(spec, brand, art.picture)
    except WartaError as refused:
        return refused.message
    return None


def _with_text(room: Newsroom, draft_id: int, field: TextField, text: str, base: int) -> _Change:
    text = read_text(text, MAX_ALT_TEXT).strip()

    def change(card: Card, art: Art, language: Language) -> tuple[CardSpec, Art]:
        if (spec := with_text(card.spec, field, text)) == card.spec:
            return spec, art
        _require_unchanged(room, draft_id, card.id, field, base)
        if field == "credit" and art.picture and not art.generated:
            _require_credit(room, draft_id, text)
        if field == "alt_text":
            return spec, art
        if spec.kind != "cover":
            is_ours = has_plain_alt_text(card.spec) or not without_ai_label(spec.alt_text)
            return described(spec, language) if is_ours else spec, art
        if field == "headline":
            with room.db.read() as session:
                alt_text = cards.alt_text_after(session, draft_id, card.id, text, language)
            spec = with_text(spec, "alt_text", labelled(alt_text, spec.ai_art, language))
        return spec, art

    return change


def arrange(
    room: Newsroom,
    draft_id: int,
    by: str,
    slide: int = 0,
    *,
    layout: Layout | None = None,
    crop: bool | None = None,
    focal_x: float | None = None,
    focal_y: float | None = None,
) -> int:
    """With nothing given, it only redraws in the outlet's present logo and colours."""
    given = {"layout": layout, "crop": crop, "focal_x": focal_x, "focal_y": focal_y}
    given = {name: value for name, value in given.items() if value is not None}

    def change(card: Card, art: Art, _: Language) -> tuple[CardSpec, Art]:
        return CardSpec(**dict(card.spec) | given), art

    # The layout sets the colours, which a carousel's slides share.
    return _redraw(room, draft_id, None if layout else slide, by, change)


def use_art(room: Newsroom, draft_id: int, art: Art, by: str, slide: int = 0) -> int:
    def change(card: Card, _: Art, language: Language) -> tuple[CardSpec, Art]:
        return with_art(card.spec, art, language), art

    return _redraw(room, draft_id, slide, by, change)


def remove_art(room: Newsroom, draft_id: int, by: str, slide: int = 0) -> int:
    return use_art(room, draft_id, Art(origin=NO_ART), by, slide)


def upload_art(
    room: Newsroom, draft_id: int, file: bytes | None, credit: str, by: str, slide: int = 0
) -> int:
    return use_art(room, draft_id, uploaded(room, draft_id, file, credit), by, slide)


def uploaded(room: Newsroom, draft_id: int, file: bytes | None, credit: str) -> Art:
    if file is None:
        raise WartaError(msg("Choose a picture first."))
    _require_credit(room, draft_id, credit := read_text(credit, MAX_ALT_TEXT).strip())
    return uploaded_art(file, credit)


def _require_credit(room: Newsroom, draft_id: int, credit: str) -> None:
    """An own post's pictures are usually the outlet's own."""
    with room.db.read() as session:
        if not credit and drafts.get(session, draft_id).kind is not DraftKind.OWN:
            raise WartaError(msg("Art needs a credit. Name who made or published it."))


def _require_unchanged(
    room: Newsroom, draft_id: int, slide: int, field: TextField, base: int
) -> None:
    with room.db.read() as session:
        versions = [
            (each.author, text_in(card.spec, field) if (card := each.content.slide(slide)) else "")
            for each in drafts.history(session, draft_id, after=base - 1)
        ]
    if (text := versions[-1][1]) != versions[0][1]:
        raise WartaError(
            msg(
                "{author} has changed this to “{text}”. Yours is not saved yet.",
                author=next(author for author, theirs in versions if theirs == text),
                text=text,
            )
        )


def _redraw(
    room: Newsroom,
    draft_id: int,
    slide: int | None,
    by: str,
    change: _Change,
    *,
    typed: bool = False,
) -> int:
    """Draws one picture, or all, with no lock held. It starts over if they changed meanwhile."""

    def chosen(content: DraftContent) -> list[Card]:
        return content.pictures if slide is None else [cards.slide_in(content, slide)]

    while True:
        with room.db.read() as session:
            content = drafts.content(session, drafts.get(session, draft_id))
            before, brand = chosen(content), cards.brand_of(room, session)
            old_arts = [cards.art_of(session, card) for card in before]
            statuses = [cards.status_for(session, content, card.spec) for card in before]
        drawn = []
        for card, old_art, status in zip(before, old_arts, statuses, strict=True):
            spec, art = change(card, old_art, brand.language)
            spec = spec.model_copy(update={"status": status})  # no choice of the studio's
            jpeg = render_card(spec, brand, art.picture)
            drawn.append((spec, jpeg, art, card.image_prompt, card.id))
        with room.db.write() as session:
            draft = drafts.get(session, draft_id, lock=True)
            content = drafts.content(session, draft)
            if chosen(content) != before:
                continue
            stored = {
                card.id: card for card in (cards.store_card(room, session, *d) for d in drawn)
            }
            pictures = [stored.get(card.id, card) for card in content.pictures]
            if pictures == content.pictures:
                return draft.revision
            notes = _notes_that_hold(content, pictures[0])
            return cards.replace_pictures(
                room, session, draft, pictures, author=by, by_hand=True, typed=typed, notes=notes
            )


def _notes_that_hold(content: DraftContent, first: Card) -> list[Message]:
    """The agent's notes are about the first picture's headline and art."""
    notes, was = content.notes.get(Part.IMAGE, []), content.pictures[0]
    same_art = (first.art, first.spec.art_origin) == (was.art, was.spec.art_origin)
    return [
        *(notes_on_words(notes) if first.spec.headline == was.spec.headline else []),
        *(notes_on_art(notes) if same_art else []),
    ]

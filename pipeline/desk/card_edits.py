"""The card studio. Every change here redraws the card at no cost."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from core.card import render_card
from core.card.editing import notes_on_art, notes_on_words, with_art
from core.card.geometry import WIDTH
from core.card.labels import labelled
from core.card.pictures import clean_art, grid_crop, size_of
from core.contracts.base import Language, Part
from core.contracts.drafts import Card
from core.contracts.images import MAX_ALT_TEXT, NO_ART, UPLOADED, Art, CardSpec, Layout
from core.messages import Message, WartaError, msg
from core.text.typed_values import read_text
from pipeline.drafts import cards
from pipeline.drafts.kept_texts import Typed, keeping
from pipeline.drafts.revisions import brief_of
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_painter
from pipeline.store import blobs, drafts

TextField = Literal["headline", "category", "credit", "alt_text"]
_Change = Callable[[Card, Art, Language], tuple[CardSpec, Art]]
_NO_CARD = msg("This draft has no card yet. Make one first.")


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
    room: Newsroom, draft_id: int, field: TextField, text: str, base: int, by: str, typist: str = ""
) -> int:
    """A text that is refused is kept, and blocks approval until its author chooses a version."""
    with keeping(room, Typed(draft_id, Part.IMAGE, field, text, base, by, typist)):
        return put_text(room, draft_id, field, text, base, by)


def put_text(room: Newsroom, draft_id: int, field: TextField, text: str, base: int, by: str) -> int:
    """Raises where the text does not fit, or where someone changed this same field first."""
    return _redraw(room, draft_id, by, _with_text(room, draft_id, field, text, base), typed=True)


def text_fault(room: Newsroom, draft_id: int, field: TextField, text: str) -> Message | None:
    """Why today's card cannot take the text. It is drawn to find out, and nothing is saved."""
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        if (card := drafts.content(session, draft).image) is None:
            return _NO_CARD
        old_art, brand = cards.art_of(session, card), cards.brand_of(room, session)
    try:
        change = _with_text(room, draft_id, field, text, draft.revision)
        spec, art = change(card, old_art, brand.language)
        render_card(spec, brand, art.picture)
    except WartaError as refused:
        return refused.message
    return None


def _with_text(room: Newsroom, draft_id: int, field: TextField, text: str, base: int) -> _Change:
    text = read_text(text, MAX_ALT_TEXT).strip()

    def change(card: Card, art: Art, language: Language) -> tuple[CardSpec, Art]:
        if getattr(card.spec, field) != text:
            _require_unchanged(room, draft_id, field, base)
        if field == "credit" and art.picture and not art.generated:
            _require_credit(text)
        if field == "headline":
            return _retitled(room, draft_id, card.spec, text, language), art
        return card.spec.model_copy(update={field: text}), art

    return change


def arrange(
    room: Newsroom,
    draft_id: int,
    by: str,
    *,
    layout: Layout | None = None,
    crop: bool | None = None,
    focal_x: float | None = None,
    focal_y: float | None = None,
) -> int:
    """With nothing given, it only redraws in the outlet's present logo and colours."""
    given = {"layout": layout, "crop": crop, "focal_x": focal_x, "focal_y": focal_y}
    given = {name: value for name, value in given.items() if value is not None}
    return _redraw(
        room, draft_id, by, lambda card, art, _: (CardSpec(**dict(card.spec) | given), art)
    )


def use_art(room: Newsroom, draft_id: int, art: Art, by: str) -> int:
    return _redraw(
        room, draft_id, by, lambda card, _, language: (with_art(card.spec, art, language), art)
    )


def remove_art(room: Newsroom, draft_id: int, by: str) -> int:
    return use_art(room, draft_id, Art(origin=NO_ART), by)


def upload_art(room: Newsroom, draft_id: int, file: bytes | None, credit: str, by: str) -> int:
    if file is None:
        raise WartaError(msg("Choose a picture first."))
    _require_credit(credit := read_text(credit, MAX_ALT_TEXT).strip())
    return use_art(room, draft_id, Art(picture=clean_art(file), origin=UPLOADED, credit=credit), by)


def _retitled(
    room: Newsroom, draft_id: int, spec: CardSpec, headline: str, language: Language
) -> CardSpec:
    if headline == spec.headline:
        return spec
    with room.db.read() as session:
        alt_text = cards.alt_text_after(session, draft_id, headline, language)
    alt_text = labelled(alt_text, spec.ai_art, language)
    return spec.model_copy(update={"headline": headline, "alt_text": alt_text})


def _require_credit(credit: str) -> None:
    if not credit:
        raise WartaError(msg("Art needs a credit. Name who made or published it."))


def _require_unchanged(room: Newsroom, draft_id: int, field: TextField, base: int) -> None:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        seen, now = (drafts.content(session, draft, number).image for number in (base, None))
        if now and getattr(now.spec, field) != (seen and getattr(seen.spec, field)):
            text = getattr(now.spec, field)
            author = next(
                revision.author
                for revision in drafts.history(session, draft_id, after=base)
                if revision.content.image and getattr(revision.content.image.spec, field) == text
            )
            raise WartaError(
                msg(
                    "{author} has changed this to “{text}”. Yours is not saved yet.",
                    author=author,
                    text=text,
                )
            )


def _redraw(
    room: Newsroom,
    draft_id: int,
    by: str,
    change: _Change,
    *,
    typed: bool = False,
) -> int:
    """Draws with no lock held, and starts over if the card changed meanwhile."""
    while True:
        with room.db.read() as session:
            content = drafts.content(session, drafts.get(session, draft_id))
            if (before := content.image) is None:
                raise WartaError(_NO_CARD)
            old_art, brand = cards.art_of(session, before), cards.brand_of(room, session)
            brief = brief_of(session, content)
        spec, art = change(before, old_art, brand.language)
        if brief:  # the badge is no choice of the studio's
            spec = spec.model_copy(update={"status": brief.status})
        jpeg = render_card(spec, brand, art.picture)
        notes = content.notes.get(Part.IMAGE, [])
        notes = [
            *(notes_on_words(notes) if spec.headline == before.spec.headline else []),
            *(notes_on_art(notes) if art is old_art else []),
        ]
        with room.db.write() as session:
            draft = drafts.get(session, draft_id, lock=True)
            if drafts.content(session, draft).image != before:
                continue
            card = cards.store_card(room, session, spec, jpeg, art, before.image_prompt)
            if card == before:
                return draft.revision
            return cards.replace_card(
                room, session, draft, card, author=by, by_hand=True, typed=typed, notes=notes
            )

"""A card that an agent has made meets the card as people have left it meanwhile."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy.orm import Session

from core.card import Brand, render_card
from core.card.editing import notes_on_art, notes_on_words, with_art, with_new_words, words_of
from core.contracts.base import Part
from core.contracts.drafts import Card
from core.contracts.images import Art, CardSpec, ImageGenResult
from core.messages import Message
from pipeline.drafts import cards
from pipeline.stages.work import DraftWork
from pipeline.store import drafts


@dataclass(frozen=True)
class CardArrival:
    work: DraftWork
    result: ImageGenResult
    brand: Brand
    author: str
    art_only: bool

    def save(self, session: Session) -> None:
        draft = self.work.locked(session)
        now = drafts.content(session, draft).image
        asked_over = drafts.content(session, draft, self.work.order.base_revision).image
        if self.work.is_approved(session) or (now and not asked_over):
            self.set_aside(session)
        elif now and asked_over:
            self._merge(session, now, asked_over)
        else:
            self._put(session, self._made(session), self.result.notes, by_hand=False)

    def set_aside(self, session: Session) -> None:
        made = self._made(session)
        self.work.set_aside(session, Part.IMAGE, [made], self.author, self.result.notes)

    def _merge(self, session: Session, now: Card, asked_over: Card) -> None:
        """What a person changed stays, and the rest is the agent's. A loser is set aside."""
        result, language = self.result, self.brand.language
        content = drafts.content(session, draft := self.work.locked(session))
        spec, art = now.spec, cards.art_of(session, now)
        word_notes = notes_on_words(content.notes.get(Part.IMAGE, []))
        art_notes = notes_on_art(content.notes.get(Part.IMAGE, []))
        lost = False
        if not self.art_only:
            spec = with_new_words(spec, asked_over.spec, result.spec, language)
            lost = words_of(spec) != words_of(result.spec)
            if spec.headline == result.spec.headline:
                word_notes = notes_on_words(result.notes)
        keeps_typing = Part.IMAGE in content.hand_edited if self.art_only else lost
        began_with = self.work.content.image
        brings_art = not began_with or not _same_art(result.art, cards.art_of(session, began_with))
        if not _same_art(art, cards.art_of(session, asked_over)):
            lost = lost or brings_art
        elif brings_art:
            spec, art = with_art(spec, result.art, language), result.art
            art_notes = notes_on_art(result.notes)
        else:
            art_notes = notes_on_art(result.notes) or art_notes
        if lost:
            self.set_aside(session)
        notes = [*word_notes, *art_notes]
        if not self.art_only:
            self._put(session, self._drawn(session, spec, art), notes, by_hand=keeps_typing)
        elif not lost:
            card = self._drawn(session, spec, art)
            cards.replace_pictures(
                self.work.room,
                session,
                draft,
                [card, *content.pictures[1:]],
                author=self.author,
                by_hand=keeps_typing,
                notes=notes,
            )

    def _put(self, session: Session, card: Card, notes: list[Message], *, by_hand: bool) -> None:
        pictures = [card, *drafts.content(session, self.work.locked(session)).pictures[1:]]
        change = partial(
            cards.with_pictures, self.work.room, session, self.work.draft, pictures=pictures
        )
        self.work.put(session, Part.IMAGE, change, author=self.author, by_hand=by_hand, notes=notes)

    def _made(self, session: Session) -> Card:
        return self._drawn(session, self.result.spec, self.result.art)

    def _drawn(self, session: Session, spec: CardSpec, art: Art) -> Card:
        as_made = spec == self.result.spec and _same_art(art, self.result.art)
        jpeg = self.result.jpeg if as_made else render_card(spec, self.brand, art.picture)
        return cards.store_card(self.work.room, session, spec, jpeg, art, self.result.image_prompt)


def _same_art(one: Art, other: Art) -> bool:
    return (one.picture, one.origin) == (other.picture, other.origin)

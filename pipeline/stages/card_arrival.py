"""Pictures that an agent has made meet the pictures as people have left them meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy.orm import Session

from core.card import Brand, render_card
from core.card.editing import notes_on_art, notes_on_words, with_art, with_new_words, words_of
from core.contracts.base import Part
from core.contracts.drafts import Card, DraftContent
from core.contracts.images import Art, CardSpec, ImageGenResult
from core.contracts.slides import Slide
from core.draft_rules import looks
from core.messages import Message
from pipeline.drafts import cards
from pipeline.stages.work import DraftWork
from pipeline.store import drafts


@dataclass(frozen=True)
class CardArrival:
    work: DraftWork
    result: ImageGenResult  # of the picture `work.order.slide`
    brand: Brand
    author: str
    keeps_words: bool  # only the art, or only the later slides, were asked for
    slides: Sequence[Slide] = ()  # to follow the cover

    def save(self, session: Session) -> None:
        draft, slide = self.work.locked(session), self.work.order.slide
        content = drafts.content(session, draft)
        asked_over = drafts.content(session, draft, self.work.order.base_revision)
        now, then = content.slide(slide), asked_over.slide(slide)
        if self.work.is_approved(session) or bool(now) != bool(then):
            self.set_aside(session)
        elif now and then:
            self._merge(session, content, asked_over)
        else:
            self._put(session, self._made(session), self.result.notes, by_hand=False)

    def set_aside(self, session: Session) -> None:
        made = self._made(session)
        self.work.set_aside(session, Part.IMAGE, made, self.author, self.result.notes)

    def _merge(self, session: Session, content: DraftContent, asked_over: DraftContent) -> None:
        """What a person changed stays, and the rest is the agent's. A loser is set aside."""
        result, language = self.result, self.brand.language
        now, then = (cards.slide_in(each, self.work.order.slide) for each in (content, asked_over))
        spec, art = now.spec, cards.art_of(session, now)
        word_notes = notes_on_words(content.notes.get(Part.IMAGE, []))
        art_notes = notes_on_art(content.notes.get(Part.IMAGE, []))
        # The later slides are one telling, so the agent's are never mixed with a person's.
        lost = slides_lost = bool(self.slides) and (
            looks(content.pictures[1:]) != looks(asked_over.pictures[1:])
        )
        if not self.keeps_words:
            spec = with_new_words(spec, then.spec, result.spec, language)
            lost = lost or words_of(spec) != words_of(result.spec)
            if spec.headline == result.spec.headline:
                word_notes = notes_on_words(result.notes)
        elif self.slides:
            word_notes += notes_on_words(result.notes)
        keeps_typing = Part.IMAGE in content.hand_edited if self.keeps_words else lost
        began_with = self.work.content.slide(now.id)
        brings_art = not began_with or not _same_art(result.art, cards.art_of(session, began_with))
        if not _same_art(art, cards.art_of(session, then)):
            lost = lost or brings_art
        elif brings_art:
            spec, art = with_art(spec, result.art, language), result.art
            art_notes = notes_on_art(result.notes)
        else:
            art_notes = notes_on_art(result.notes) or art_notes
        if lost:
            self.set_aside(session)
        if lost and self.keeps_words:
            return
        untouched = self.keeps_words and not brings_art
        card = now if untouched else self._drawn(session, spec, art)
        pictures = self._among(session, content, card, () if slides_lost else self.slides)
        notes = [*word_notes, *art_notes]
        if self.keeps_words:
            cards.replace_pictures(
                self.work.room,
                session,
                self.work.locked(session),
                pictures,
                author=self.author,
                by_hand=keeps_typing,
                notes=notes,
            )
        else:
            self._put(session, pictures, notes, by_hand=keeps_typing)

    def _put(
        self, session: Session, pictures: list[Card], notes: list[Message], *, by_hand: bool
    ) -> None:
        room, draft = self.work.room, self.work.draft
        change = partial(cards.with_pictures, room, session, draft, pictures=pictures)
        self.work.put(session, Part.IMAGE, change, author=self.author, by_hand=by_hand, notes=notes)

    def _made(self, session: Session) -> list[Card]:
        card = self._drawn(session, self.result.spec, self.result.art)
        return self._among(session, self.work.content, card, self.slides)

    def _among(
        self, session: Session, content: DraftContent, card: Card, slides: Sequence[Slide]
    ) -> list[Card]:
        """The card before new slides, or else in its place among the pictures."""
        if not slides and content.pictures:
            return [card if each.id == card.id else each for each in content.pictures]
        store = partial(cards.store_card, self.work.room, session)
        return [card, *(store(s.spec, s.jpeg, s.art, "", cards.new_slide_id()) for s in slides)]

    def _drawn(self, session: Session, spec: CardSpec, art: Art) -> Card:
        as_made = spec == self.result.spec and _same_art(art, self.result.art)
        jpeg = self.result.jpeg if as_made else render_card(spec, self.brand, art.picture)
        prompt, slide = self.result.image_prompt, self.work.order.slide
        return cards.store_card(self.work.room, session, spec, jpeg, art, prompt, slide)


def _same_art(one: Art, other: Art) -> bool:
    return (one.picture, one.origin) == (other.picture, other.origin)

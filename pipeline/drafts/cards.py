"""What the image stage and the card studio share: the brand, the art on offer, and saving."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy.orm import Session

from core.card import Brand, render_card
from core.card.editing import alt_text_for
from core.card.labels import labelled, without_ai_label
from core.card.wording import set_credit
from core.contracts.base import PLATFORM_OF, Language, Part, Status
from core.contracts.drafts import Card, DraftContent
from core.contracts.images import Art, ArtOffer, CardSpec
from core.contracts.research import Article
from core.draft_rules import with_value
from core.messages import Message, WartaError, msg
from core.preferences import Preferences
from core.text.urls import host_of
from pipeline.drafts import withdrawal
from pipeline.drafts.revisions import brief_of, revise
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, drafts
from pipeline.store.drafts import Draft

MAX_OFFERS = 8
_SHARED = {"layout", "status"}


def brand_of(room: Newsroom, session: Session) -> Brand:
    return brand_from(session, room.preferences())


def brand_from(session: Session, preferences: Preferences) -> Brand:
    names = preferences.logo, preferences.font
    logo, font = (blobs.get(session, name) if name else None for name in names)
    return Brand.of(preferences, logo, font)


def art_of(session: Session, card: Card) -> Art:
    return Art(
        picture=blobs.get(session, card.art) if card.art else None,
        origin=card.spec.art_origin,
        credit=card.spec.credit,
        generated=card.spec.ai_art,
        fitted=card.fitted,
    )


def used_art(session: Session, draft: Draft) -> list[Art]:
    """Every picture that has been on the draft's card or on a slide."""
    past = (card for each in drafts.history(session, draft.id) for card in each.content.pictures)
    return [art_of(session, card) for card in {c.art: c for c in past if c.art}.values()]


def slide_in(content: DraftContent, slide_id: int) -> Card:
    if card := content.slide(slide_id):
        return card
    if content.pictures:
        raise WartaError(msg("That slide has been removed. History can bring it back."))
    raise WartaError(msg("This draft has no card yet. Make one first."))


def new_slide_id() -> int:
    """Never used twice, so that an edit meant for a removed slide cannot reach its successor."""
    return 1 + secrets.randbits(40)


def status_for(session: Session, content: DraftContent, spec: CardSpec) -> Status:
    """The status that a picture's badge should show."""
    brief = brief_of(session, content, spec.story_id)
    return brief.status if brief else spec.status


def alt_text_after(
    session: Session, draft_id: int, slide_id: int, headline: str, language: Language
) -> str:
    """Made from the alt text as it was last written, so that no half-typed headline garbles it."""
    alt_text = ""
    previous: tuple[str, str] | None = None
    for revision in drafts.history(session, draft_id):
        if card := revision.content.slide(slide_id):
            words = card.spec.headline, without_ai_label(card.spec.alt_text)
            only_followed = previous and revision.typed and words[0] != previous[0]
            if words != previous and not only_followed:
                alt_text = alt_text_for(headline, card.spec, language, by_hand=revision.by_hand)
            previous = words
    return alt_text


def offers_for(session: Session, draft: Draft, story_id: int | None = None) -> list[ArtOffer]:
    """Official sources first, and each source's lead picture before anyone's second."""
    content, articles = drafts.content(session, draft), list[Article]()
    for each in [story_id] if story_id else drafts.story_ids(session, draft):
        brief = brief_of(session, content, each)
        articles += brief.sources if brief else screening.material(session, each).articles
    ranked = sorted(
        (
            (place, article, url)
            for article in articles
            for place, url in enumerate(article.image_urls)
        ),
        key=lambda each: (each[0], each[1].tier),
    )
    offers: dict[str, ArtOffer] = {}
    for _, article, url in ranked:
        if url not in offers and len(offers) < MAX_OFFERS:
            offers[url] = ArtOffer(url=url, credit=_credit(article))
    return list(offers.values())


def _credit(article: Article) -> str:
    """The outlet, or its host where the card cannot carry its name."""
    for name in (article.outlet, host_of(article.url)):
        with suppress(WartaError):
            if set_credit(name, "id"):
                return name
    return ""


def store_card(
    room: Newsroom,
    session: Session,
    spec: CardSpec,
    jpeg: bytes,
    art: Art,
    image_prompt: str = "",
    slide_id: int = 0,
) -> Card:
    return Card(
        id=slide_id,
        spec=spec,
        jpeg=blobs.put(session, jpeg, room.now()),
        art=blobs.put(session, art.picture, room.now()) if art.picture else None,
        image_prompt=image_prompt,
        fitted=art.fitted,
    )


def revived(room: Newsroom, session: Session, card: Card, cover: CardSpec | None = None) -> Card:
    """An earlier picture, to stand behind `cover` in its layout and with its badge.

    If that changes it, or retention has dropped its file, it is redrawn in today's brand.
    """
    spec = card.spec.model_copy(update=cover.model_dump(include=_SHARED) if cover else {})
    art, kept = art_of(session, card), blobs.find(session, card.jpeg) if spec == card.spec else None
    jpeg = kept or render_card(spec, brand_of(room, session), art.picture)
    return store_card(room, session, spec, jpeg, art, card.image_prompt, card.id)


def with_pictures(
    room: Newsroom, session: Session, draft: Draft, content: DraftContent, pictures: Sequence[Card]
) -> DraftContent:
    """The locked draft's content with these pictures, and its captions declaring generated art."""
    named: dict[int, Card] = {}
    for card in pictures:
        slide_id = new_slide_id() if card.id in named else card.id
        named[slide_id] = card.model_copy(update={"id": slide_id})
    changed = with_value(content, Part.IMAGE, list(named.values()))
    if changed.ai_art or content.ai_art:
        language = room.preferences().language
        for part, platform in PLATFORM_OF.items():
            caption = labelled(content.caption(platform), changed.ai_art, language)
            if caption != content.caption(platform):
                with suppress(WartaError):  # a caption that is posted stays as it went out
                    withdrawal.before_edit(session, draft.id, {platform}, room.now())
                    changed = with_value(changed, part, caption)
    return changed


def replace_pictures(
    room: Newsroom,
    session: Session,
    draft: Draft,
    pictures: Sequence[Card],
    *,
    author: str,
    by_hand: bool,
    typed: bool = False,
    notes: Sequence[Message] = (),
) -> int:
    """Changes the locked draft's pictures. Outdated ones stay so until the cover is retitled."""
    before = drafts.content(session, draft)
    content = with_pictures(room, session, draft, before, pictures)
    first = before.image and content.slide(before.image.id)
    retitled = first and before.image and first.spec.headline != before.image.spec.headline
    return revise(
        room,
        session,
        draft,
        Part.IMAGE,
        content.model_copy(update={"notes": {**content.notes, Part.IMAGE: list(notes)}}),
        author=author,
        by_hand=by_hand,
        typed=typed,
        outdated=Part.IMAGE in before.outdated and not retitled,
    )

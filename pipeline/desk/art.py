"""The pictures that an editor can put on a card with one tap."""

from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from pydantic import Base64Bytes, BaseModel
from sqlalchemy.orm import Session

from connectors.sources.pictures import fetch_picture
from core.card.pictures import clean_art, thumbnail
from core.contracts.base import Stage
from core.contracts.drafts import Card
from core.contracts.images import UPLOADED, Art
from core.messages import Message, WartaError, msg
from core.text.hashing import digest
from pipeline.desk.card_edits import use_art
from pipeline.desk.drafts import file
from pipeline.drafts import cards, set_aside
from pipeline.news.collecting import trusted_hosts
from pipeline.newsroom import Newsroom
from pipeline.store import drafts, tasks
from pipeline.store.drafts import Draft

CHOICE_SIZE = (400, 250)


class Thumbnail(BaseModel):
    jpeg: Base64Bytes | None = None
    problem: Message | None = None


@dataclass(frozen=True)
class ArtChoice:
    key: str
    credit: str
    generated: bool
    in_use: bool
    thumbnail: Thumbnail


def choices(room: Newsroom, draft_id: int, slide: int = 0) -> list[ArtChoice]:
    """The story's pictures, then what was uploaded or generated for this draft before."""
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        card = drafts.content(session, draft).slide(slide)
        offers = cards.offers_for(session, draft, card.spec.story_id if card else None)
        own = _own_art(session, draft)
    used = (card.art, card.spec.art_origin) if card else ()
    fetch = partial(fetch_picture, trusted_hosts=trusted_hosts(room))
    rows = [
        *((offer.url, offer.credit, False, fetch) for offer in offers),
        *((key, c.spec.credit, c.spec.ai_art, partial(file, room)) for key, c in own.items()),
    ]
    with ThreadPoolExecutor(cards.MAX_OFFERS) as pool:
        thumbnails = [pool.submit(_remembered, room, key, read) for key, _, _, read in rows]
    return [
        ArtChoice(key, credit, generated, key in used, small.result())
        for (key, credit, generated, _), small in zip(rows, thumbnails, strict=True)
    ]


def choose(room: Newsroom, draft_id: int, key: str, by: str, slide: int = 0) -> int:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        earlier = _own_art(session, draft).get(key)
        art = cards.art_of(session, earlier) if earlier else None
        story_id = cards.slide_in(drafts.content(session, draft), slide).spec.story_id
        offer = next((o for o in cards.offers_for(session, draft, story_id) if o.url == key), None)
    if offer:
        picture = clean_art(fetch_picture(offer.url, trusted_hosts(room)))
        art = Art(picture=picture, origin=offer.url, credit=offer.credit)
    if art is None:
        raise WartaError(msg("That picture is no longer among the story's. Choose another."))
    return use_art(room, draft_id, art, by, slide)


def was_last_asked_for(room: Newsroom, draft_id: int) -> bool:
    """The card's latest task is one that generates art."""
    with room.db.read() as session:
        latest = tasks.of_draft(session, draft_id)
        return any(task.stage is Stage.IMAGE and task.order.generate_art for task in latest)


def _own_art(session: Session, draft: Draft) -> dict[str, Card]:
    revisions = [*drafts.history(session, draft.id), *set_aside.of_draft(session, draft.id)]
    return {
        card.art: card
        for revision in revisions
        for card in revision.content.pictures
        if card.art and (card.spec.ai_art or card.spec.art_origin == UPLOADED)
    }


def _remembered(room: Newsroom, key: str, read: Callable[[str], bytes]) -> Thumbnail:
    """A failure is remembered too, or a dead host would hold up every redraw of the page."""
    name = digest("thumbnail", key)
    if (small := room.cache.get(name, Thumbnail)) is None:
        try:
            small = Thumbnail(jpeg=b64encode(thumbnail(read(key), CHOICE_SIZE)))
        except WartaError as error:
            small = Thumbnail(problem=error.message)
        room.cache.put(name, small, keep_days=1)
    return small

"""What was fetched, and an editor's changes to it."""

from dataclasses import dataclass
from datetime import datetime

import structlog

from connectors.sources.articles import MAX_PASTED_CHARACTERS
from connectors.sources.text import MAX_TITLE, one_line, printable
from core.contracts.items import RawItem
from core.messages import WartaError, msg
from core.text.typed_values import read_text
from pipeline.news import filing
from pipeline.newsroom import Newsroom
from pipeline.store import items, stories
from pipeline.store.items import Item
from pipeline.store.sources import Source

log = structlog.get_logger()


@dataclass(frozen=True)
class ItemView:
    id: int
    raw: RawItem
    dated: datetime
    edited: bool
    title_version: int
    content_version: int


def latest(
    room: Newsroom, count: int, search: str = "", source_id: int | None = None
) -> list[ItemView]:
    with room.db.read() as session:
        source = session.get(Source, source_id) if source_id else None
        found = items.latest(session, count, search, source.address if source else None)
    return [
        ItemView(
            id=item.id,
            raw=item.raw,
            dated=min(item.raw.published or item.first_seen, item.first_seen),
            edited=item.unedited is not None,
            title_version=item.title_version,
            content_version=item.content_version,
        )
        for item in found
    ]


def save_title(room: Newsroom, item_id: int, title: str, version: int, by: str) -> int:
    """`version` is the one that was typed over. Returns the new one."""
    title = one_line(_within(title, MAX_TITLE))
    with room.db.write() as session:
        item = items.locked(session, item_id)
        if title != item.raw.title:
            _refuse_stale(version, item.title_version, item.raw.title)
            item.edit(room.now(), title=title)
    _pass_on(room, item, by)
    return item.title_version


def save_text(room: Newsroom, item_id: int, text: str, version: int, by: str) -> int:
    """Research then reads this text, and no longer the page."""
    text = _within(text, MAX_PASTED_CHARACTERS)
    with room.db.write() as session:
        item = items.locked(session, item_id)
        if text != item.raw.content:
            _refuse_stale(version, item.content_version, item.raw.content)
            item.edit(room.now(), content=text, whole=True)
    _pass_on(room, item, by)
    return item.content_version


def restore(room: Newsroom, item_id: int, by: str) -> None:
    """Goes back to what the source says now."""
    with room.db.write() as session:
        item = items.locked(session, item_id)
        item.rewrite(item.unedited or item.raw, room.now())
        item.unedited = None
    _pass_on(room, item, by)


def _pass_on(room: Newsroom, item: Item, by: str) -> None:
    """Its own transaction, since screening takes the two locks in the other order."""
    log.info("item edited", item_id=item.id, by=by)
    if item.story_id:
        with room.db.write() as session:
            stories.lock_stories(session)
            filing.refresh(session, [item.story_id], room.now())


def _within(text: str, limit: int) -> str:
    text = printable(read_text(text, limit))
    if not text.strip():
        raise WartaError(msg("This cannot be empty."))
    return text


def _refuse_stale(typed_over: int, version: int, current: str) -> None:
    if typed_over != version:
        raise WartaError(msg("This changed while you typed. It now reads: {text}", text=current))

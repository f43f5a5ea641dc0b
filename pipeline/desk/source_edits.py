"""Changing a saved source, removing it, and putting it back."""

from dataclasses import dataclass
from typing import Any

import structlog
from sqlalchemy import select, update

from connectors.sources.addresses import short_name
from connectors.sources.reading import credited
from connectors.sources.text import opening
from core.contracts.items import RawItem, SourceKind, Target, Tier
from core.messages import WartaError, msg
from core.text.hashing import digest
from core.text.urls import host_of
from pipeline.desk.sources import tested
from pipeline.news import filing
from pipeline.news.placing import AT_ONCE
from pipeline.newsroom import Newsroom
from pipeline.store import sources, stories
from pipeline.store.batches import batches, having
from pipeline.store.database import lock
from pipeline.store.items import Item
from pipeline.store.sources import Source

log = structlog.get_logger()


@dataclass(frozen=True)
class Removed:
    name: str
    columns: dict[str, Any]  # a password in its address stays sealed


def change(
    room: Newsroom,
    source_id: int,
    by: str,
    *,
    enabled: bool | None = None,
    name: str | None = None,
    tier: Tier | None = None,
) -> None:
    """The source's items and their stories take its new name and tier at once."""
    if name is not None and not opening(name):
        raise WartaError(msg("A source needs a name, since captions credit it."))
    with room.db.write() as session:
        source = sources.get(session, source_id)
        if enabled is not None:
            source.enabled = enabled
        was = source.name, source.tier
        source.name, source.tier = opening(name or source.name), tier or source.tier
    if was != (source.name, source.tier):
        _credit_anew(room, source, old_name=was[0])
    log.info("source changed", source_id=source_id, by=by)


def _credit_anew(room: Newsroom, source: Source, old_name: str) -> None:
    def anew(raw: RawItem) -> RawItem:
        if raw.source is SourceKind.STEAM and raw.outlet == old_name:
            # Its stored tier no longer tells the game's own post from one that was passed on.
            raw = raw.model_copy(update={"tier": Tier.OFFICIAL})
        target = Target(address=source.address, name=source.name, tier=source.tier)
        return credited(raw, target, old_name)

    with room.db.read() as session:
        ids = session.scalars(select(Item.id).where(Item.origin == digest(source.address))).all()
    for batch in batches(ids, AT_ONCE):
        with room.db.write() as session:
            lock(session, "items")
            found = having(session, select(Item), Item.id, batch)
            for item in found:
                item.rewrite(anew(item.raw), room.now())
                item.unedited = item.unedited and anew(item.unedited)
        # Its own transaction, since screening takes the two locks in the other order.
        with room.db.write() as session:
            stories.lock_stories(session)
            filing.refresh(
                session, [story.id for story in stories.holding(session, batch)], room.now()
            )


def move(room: Newsroom, source_id: int, typed: str, by: str) -> None:
    """Gives a source another address, once that has been read. Its items move with it."""
    address, _ = tested(room, typed)
    with room.db.write() as session:
        lock(session, "items")
        lock(session, "sources")
        source = sources.get(session, source_id)
        if twin := sources.at(session, room.vault, address, besides=source):
            raise WartaError(msg("{name} is already one of your sources.", name=twin.name))
        own_items = update(Item).where(Item.origin == digest(source.address))
        sources.set_address(session, room.vault, source, address)
        sources.set_trust(session, {host_of(address)}, trusted=True)
        session.execute(own_items.values(origin=digest(source.address)))
        source.cursor, source.error, source.failures, source.rest_until = {}, None, 0, None
    log.info("source moved", source=short_name(address), by=by)


def remove(room: Newsroom, source_id: int, by: str) -> Removed:
    """Its items stay."""
    with room.db.write() as session:
        source = sources.get(session, source_id)
        columns = {column.key: getattr(source, column.key) for column in Source.__table__.c}
        session.delete(source)
    log.info("source removed", source_id=source_id, by=by)
    return Removed(source.name, columns)


def put_back(room: Newsroom, removed: Removed, by: str) -> None:
    source = Source(**removed.columns)
    with room.db.write() as session:
        lock(session, "sources")
        for other in sources.every(session):
            if other.id == source.id or other.address == source.address:
                raise WartaError(msg("{name} is already one of your sources.", name=other.name))
        session.add(source)
    log.info("source put back", source_id=source.id, by=by)

"""Choosing sources, and seeing how each of them is doing."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import structlog

from connectors.http import private_address
from connectors.sources import opml, reddit, starters
from connectors.sources.addresses import kind_of, short_name, source_address, usual_tier
from connectors.sources.text import opening
from core.contracts.items import FetchResult, ListedSource, SourceKind, Target, Tier
from core.messages import Message, WartaError, msg
from core.text.credentials import without_credentials
from core.text.urls import host_of
from pipeline.desk import members
from pipeline.news import collecting
from pipeline.newsroom import Newsroom
from pipeline.platforms import x_tokens
from pipeline.store import sources
from pipeline.store.sources import Source

log = structlog.get_logger()


@dataclass(frozen=True)
class SourceView:
    id: int
    name: str
    address: str  # without any key that it holds
    kind: SourceKind
    tier: Tier
    enabled: bool
    last_success: datetime | None
    new_count: int
    error: Message | None
    resting_until: datetime | None
    host_to_trust: str | None  # a private one from an imported file, until an owner agrees


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    unconnected: int  # added, but off until Reddit or X is connected
    unusable: list[str]


def listed(room: Newsroom) -> list[SourceView]:
    """Failing sources first."""
    trusted = collecting.trusted_hosts(room)
    with room.db.read() as session:
        views = [_view(source, trusted, room.now()) for source in sources.every(session)]
    views.sort(key=lambda view: view.name.casefold())
    return sorted(views, key=lambda view: not (view.enabled and (view.error or view.host_to_trust)))


def tested(room: Newsroom, typed: str) -> tuple[str, FetchResult]:
    """The address to save, and what it gave. For a site's page, that is the feed that it names."""
    address = source_address(typed)
    reader = collecting.reader(room, host_of(address))
    reading = reader.read(Target(address=address, expect="feed"))
    if reading.announced_feed:  # found in a page, so its host is not trusted for this read
        address = reading.announced_feed
        reading = reader.read(Target(address=address, expect="feed"))
    if reading.error and not reading.items:
        raise WartaError(reading.error)
    return address, reading


def add(room: Newsroom, typed: str, by: str, tier: Tier | None = None) -> SourceView:
    """Saves a source once it has been read."""
    address, reading = tested(room, typed)
    name = opening(reading.title) or short_name(address)
    entry = ListedSource(name=name, address=address, tier=tier or usual_tier(address))
    with room.db.write() as session:
        added = sources.add(session, room.vault, [entry])
        sources.set_trust(session, {host_of(address)}, trusted=True)
    if not added:
        raise WartaError(msg("{name} is already one of your sources.", name=name))
    log.info("source added", source=short_name(address), by=by)
    return _view(added[0], {host_of(address)}, room.now())


def add_starters(room: Newsroom, by: str) -> int:
    with room.db.write() as session:
        count = len(sources.add(session, room.vault, starters.STARTERS))
    log.info("starter sources added", count=count, by=by)
    return count


def trust(room: Newsroom, source_id: int, by: str) -> None:
    """Lets Warta reach the private host that an imported file named."""
    if members.role_of(room, by) != "owner":
        raise WartaError(msg("Only an owner can trust a private address from a file."))
    with room.db.write() as session:
        host = host_of(sources.get(session, source_id).address)
        sources.set_trust(session, {host}, trusted=True)
    log.info("host trusted", host=host, by=by)


def import_opml(room: Newsroom, data: bytes, by: str) -> Imported:
    """Nobody reads such a file first, so its new hosts are fetched only while they are public."""
    found = opml.read_opml(data)
    connected = {
        SourceKind.REDDIT: reddit.is_connected(room.connections()),
        SourceKind.TWITTER: x_tokens.provider(room) is not None,
    }
    with room.db.write() as session:
        known = {host_of(row.address) for row in sources.every(session)}
        added = sources.add(session, room.vault, found.sources)
        sources.set_trust(session, {host_of(row.address) for row in added} - known, trusted=False)
        unconnected = [row for row in added if not connected.get(kind_of(row.address), True)]
        for source in unconnected:
            source.enabled = False
    log.info("sources imported", count=len(added), by=by)
    return Imported(len(added), len(found.sources) - len(added), len(unconnected), found.unusable)


def export_opml(room: Newsroom) -> bytes:
    """Any editor may export, so passwords and keys are left out."""
    with room.db.read() as session:
        saved = sources.every(session)
    return opml.write_opml(
        ListedSource(
            name=row.name,
            address=without_credentials(row.address),
            tier=row.tier,
            enabled=row.enabled,
        )
        for row in saved
    )


def _view(source: Source, trusted: Collection[str], now: datetime) -> SourceView:
    host = host_of(source.address)
    is_private = collecting.is_plainly_local(host) or source.error == private_address(host)
    return SourceView(
        id=source.id,
        name=source.name,
        address=without_credentials(source.address),
        kind=kind_of(source.address),
        tier=source.tier,
        enabled=source.enabled,
        last_success=source.last_success,
        new_count=source.new_count,
        error=source.error,
        resting_until=source.rest_until if source.is_resting(now) else None,
        host_to_trust=host if is_private and host not in trusted else None,
    )

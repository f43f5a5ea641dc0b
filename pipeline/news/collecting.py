"""Carries out a fetch: reads the sources that an order names, and stores what they carry."""

import math
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from ipaddress import ip_address

from sqlalchemy.orm import Session

from agents import scraping
from connectors.sources import starters
from connectors.sources.addresses import address_or_file, link_address
from connectors.sources.articles import pasted_item
from connectors.sources.reading import Reader
from connectors.sources.sample import sample_items
from core.contracts.items import (
    FetchOrder,
    FetchResult,
    Harvest,
    ScrapeRequest,
    SourceFailure,
    Target,
)
from core.messages import Message, msg
from core.text.credentials import without_credentials
from core.text.urls import host_of
from pipeline.newsroom import Newsroom
from pipeline.platforms import x_tokens
from pipeline.spending import metered_x
from pipeline.store import items, key_values, sources
from pipeline.store.database import lock
from pipeline.store.sources import Source
from pipeline.store.vault import WrongKey

# A host that was named for one run stays trusted while that run's stories are worked on.
ENTERED_HOSTS_LAST = timedelta(days=30)


def checked(order: FetchOrder, now: datetime) -> FetchOrder:
    """The order with its addresses in full. Raises WartaError for one that cannot be used."""
    if order.text:
        pasted_item(order.text, now)
    return order.model_copy(
        update={
            "addresses": list(dict.fromkeys(map(address_or_file, order.addresses))),
            "link": None if order.link is None else link_address(order.link),
        }
    )


def collect(room: Newsroom, order: FetchOrder, progress: Callable[[int, int], None]) -> Harvest:
    """`progress` gets the sources done and their total, outside any transaction."""
    order = checked(order, room.now())
    _note_entered_hosts(room, order)
    targets, resting = _saved_targets(room, order)
    targets += [Target(address=address) for address in order.addresses]
    if order.link:
        targets.append(Target(address=order.link, expect="article"))
    total = len(targets) + order.sample + bool(order.text)
    results: list[items.Saved] = []

    def keep(ended: list[tuple[Target, FetchResult]]) -> None:
        # One transaction, so that a cursor never moves past items that were not kept.
        with room.db.write() as session:
            lock(session, "items")
            rows = {source.id: source for source in sources.every(session)}
            for target, reading in ended:
                source = rows.get(target.source_id or 0)
                results.append(_store(session, target, source, reading, room.now()))
        progress(len(results), total)

    progress(0, total)
    if order.sample:
        keep([(Target(address="sample"), FetchResult(items=sample_items(room.now())))])
    if order.text:
        pasted = FetchResult(items=[pasted_item(order.text, room.now())])
        keep([(Target(address=items.PASTED), pasted)])
    read = partial(_read, room, reader(room))
    scraped = scraping.run(ScrapeRequest(targets=targets), read, keep)
    return Harvest(
        new_ids=sorted(item_id for saved in results for item_id in saved.new_ids),
        seen_ids=sorted({item_id for saved in results for item_id in saved.ids}),
        failures=scraped.failures + resting,
        source_count=total + len(resting),
    )


def due_sources(room: Newsroom) -> list[int]:
    interval = timedelta(minutes=room.environment.poll_minutes)
    if not interval:
        return []
    with room.db.read() as session:
        return [row.id for row in sources.every(session) if row.is_due(room.now(), interval)]


def trusted_hosts(room: Newsroom) -> frozenset[str]:
    """The hosts that were entered as sources, which alone may be private addresses."""
    with room.db.read() as session:
        saved = {host_of(source.address) for source in sources.every(session)}
        saved -= sources.untrusted_hosts(session)
        entered = _current(key_values.get(session, "entered_hosts", {}), room.now())
    return frozenset(saved | entered.keys())


def reader(room: Newsroom, *more_hosts: str) -> Reader:
    hosts = trusted_hosts(room).union(more_hosts)
    meter = metered_x.meter(room, refusable=True)
    return Reader(room.connections(), hosts, x_tokens.provider(room), meter, room.now())


def _read(room: Newsroom, source_reader: Reader, target: Target) -> FetchResult:
    """A saved source's password or key is unsealed only for its own request."""
    with room.db.read() as session:
        source = session.get(Source, target.source_id) if target.source_id else None
    try:
        address = source.whole_address(room.vault) if source else target.address
    except WrongKey:
        lost = msg(
            "This source's address was encrypted with another key. Put back the old key, or add"
            " the address again."
        )
        return FetchResult(error=lost)
    return source_reader.read(target.model_copy(update={"address": address}))


def _store(
    session: Session, target: Target, source: Source | None, reading: FetchResult, now: datetime
) -> items.Saved:
    address = source.address if source else without_credentials(target.address)
    saved = items.save(session, reading.items, address, now)
    if source:
        source.record(reading, saved.ids, len(saved.new_ids), now)
        if reading.unchanged:
            return items.Saved(items.existing(session, source.item_ids), [])
    return saved


def _saved_targets(room: Newsroom, order: FetchOrder) -> tuple[list[Target], list[SourceFailure]]:
    """The saved sources to read, and those left alone because they asked for a rest."""
    with room.db.write() as session:
        if order.is_everything and not sources.were_chosen(session):
            sources.add(session, room.vault, starters.STARTERS)
        chosen = [
            source
            for source in sources.every(session)
            if (source.enabled if order.is_everything else source.id in (order.source_ids or ()))
        ]
    now = room.now()
    targets = [
        Target(
            address=source.address,
            expect="feed",
            source_id=source.id,
            name=source.name,
            tier=source.tier,
            cursor={} if order.fresh else source.cursor,
        )
        for source in chosen
        if not source.is_resting(now)
    ]
    resting = [
        SourceFailure(source_id=source.id, name=source.name, message=note)
        for source in chosen
        if (note := _rest_note(source, now))
    ]
    return targets, resting


def _rest_note(source: Source, now: datetime) -> Message | None:
    if not (source.rest_until and source.is_resting(now)):
        return None
    minutes = math.ceil((source.rest_until - now).total_seconds() / 60)
    return msg("The source asked for a pause. Try again in {minutes} min.", minutes=minutes)


def _note_entered_hosts(room: Newsroom, order: FetchOrder) -> None:
    hosts = {host_of(address) for address in order.addresses} - {""}
    if order.link and is_plainly_local(host_of(order.link)):
        hosts.add(host_of(order.link))
    if hosts:
        with room.db.write() as session:
            lock(session, "entered_hosts")
            entered = _current(key_values.get(session, "entered_hosts", {}), room.now())
            entered |= dict.fromkeys(hosts, room.now().isoformat())
            key_values.put(session, "entered_hosts", entered)


def is_plainly_local(host: str) -> bool:
    """A pasted link may be a stranger's tip, so a name that hides a private address is refused."""
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_private and not address.is_link_local
    return host == "localhost"


def _current(entered: dict[str, str], now: datetime) -> dict[str, str]:
    oldest = now - ENTERED_HOSTS_LAST
    return {host: at for host, at in entered.items() if datetime.fromisoformat(at) > oldest}

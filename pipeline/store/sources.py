"""The saved sources, each with its own health."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import chain, count

from sqlalchemy import JSON, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.items import FetchResult, ListedSource, Tier
from core.messages import Message, WartaError, msg
from core.text.credentials import has_credentials, without_credentials
from core.text.urls import canonical_url
from pipeline.store import key_values
from pipeline.store.base import Table, Validated
from pipeline.store.database import lock
from pipeline.store.vault import Vault

LONGEST_BACKOFF = timedelta(hours=6)


class Source(Table):
    __tablename__ = "sources"
    # A queued fetch names sources by id, so a removed source's id is never given out again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(unique=True)  # less any password or key
    sealed_address: Mapped[str | None]  # the whole address, where it has one of those
    name: Mapped[str]
    tier: Mapped[Tier] = mapped_column(Validated(Tier))
    enabled: Mapped[bool] = mapped_column(default=True)
    cursor: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    # What it carried when last read, which still holds while it answers "unchanged".
    item_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    last_attempt: Mapped[datetime | None]
    last_success: Mapped[datetime | None]
    new_count: Mapped[int] = mapped_column(default=0)
    error: Mapped[Message | None]
    failures: Mapped[int] = mapped_column(default=0)  # in a row, of those that reached it
    rest_until: Mapped[datetime | None]

    def whole_address(self, vault: Vault) -> str:
        """Raises WrongKey."""
        return vault.open(self.sealed_address) if self.sealed_address else self.address

    def is_resting(self, now: datetime) -> bool:
        return self.rest_until is not None and now < self.rest_until

    def is_due(self, now: datetime, interval: timedelta) -> bool:
        """A failing source is asked ever less often, but never given up: outages last days."""
        backoff = min(interval * 2 ** min(max(self.failures - 1, 0), 16), LONGEST_BACKOFF)
        waited = self.last_attempt is None or now - self.last_attempt >= max(interval, backoff)
        return self.enabled and waited and not self.is_resting(now)

    def record(
        self, reading: FetchResult, item_ids: list[int], new_count: int, now: datetime
    ) -> None:
        self.last_attempt, self.new_count, self.error = now, new_count, reading.error
        # Hours offline must not delay the first poll after them, and such tries burden nobody.
        if not reading.unreached:
            self.failures = self.failures + 1 if reading.error else 0
        rest = timedelta(seconds=reading.rest_seconds)
        self.rest_until = now + rest if rest else None
        if reading.cursor or not reading.error:
            self.cursor = reading.cursor
        if not reading.error:
            self.last_success = now
            if not reading.unchanged:
                self.item_ids = item_ids


def every(session: Session) -> list[Source]:
    return list(session.scalars(select(Source).order_by(Source.id)))


def get(session: Session, source_id: int) -> Source:
    if (source := session.get(Source, source_id)) is None:
        raise WartaError(msg("This source has been removed."))
    return source


def at(session: Session, vault: Vault, address: str, besides: Source) -> Source | None:
    """Another source that reads this address."""
    for row in every(session):
        if row is not besides and _page(row.address) == _page(address):
            readable = vault.opens(row.sealed_address or "")
            if not has_credentials(address) or (readable and row.whole_address(vault) == address):
                return row
    return None


def add(session: Session, vault: Vault, listed: Iterable[ListedSource]) -> list[Source]:
    """Returns those that were not there yet, or that got a new password or key."""
    lock(session, "sources")
    by_page: dict[str, list[Source]] = {}
    for source in every(session):
        by_page.setdefault(_page(source.address), []).append(source)
    added = []
    for entry in listed:
        alike = by_page.setdefault(_page(entry.address), [])
        readable = [row for row in alike if vault.opens(row.sealed_address or "")]
        known = entry.address in (row.whole_address(vault) for row in readable)
        if known or (alike and not has_credentials(entry.address)):
            continue
        # Two keys that both work may lead to two different feeds.
        if stale := next((row for row in alike if row.error or row not in readable), None):
            source, stale.error, stale.failures = stale, None, 0
        else:
            alike.append(source := Source(**dict(entry)))
        set_address(session, vault, source, entry.address)
        session.add(source)
        added.append(source)
    session.flush()
    key_values.put(session, "sources_chosen", True)
    return added


def set_address(session: Session, vault: Vault, source: Source, address: str) -> None:
    if not has_credentials(address):
        source.address, source.sealed_address = address, None
        return
    taken = {row.address for row in every(session) if row is not source}
    plain = without_credentials(address)
    names = chain([plain], (f"{plain}#{number}" for number in count(2)))
    source.address = next(name for name in names if name not in taken)
    source.sealed_address = vault.seal(address)


def _page(address: str) -> str:
    return canonical_url(without_credentials(address)).lower()


def untrusted_hosts(session: Session) -> set[str]:
    """Those that only an imported file has named, so that nobody has vouched for them."""
    return set(key_values.get(session, "untrusted_hosts", []))


def set_trust(session: Session, hosts: set[str], *, trusted: bool) -> None:
    lock(session, "sources")
    before = untrusted_hosts(session)
    key_values.put(
        session, "untrusted_hosts", sorted(before - hosts if trusted else before | hosts)
    )


def were_chosen(session: Session) -> bool:
    """True once any source has been saved, even if all were then removed."""
    return bool(key_values.get(session, "sources_chosen") or every(session))

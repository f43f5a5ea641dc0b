"""The half of migration 0005 that needs the secret key. Each part is done once."""

import json
from pathlib import Path

from sqlalchemy import JSON, Text, cast, delete, literal, select, update
from sqlalchemy.orm import Session

from core.contracts.base import Stage
from core.settings import SECRETS
from core.text.credentials import cleared, credentials_of, has_credentials
from core.text.hashing import digest
from pipeline.store import key_values, schema_versions, sealed_orders, sealed_values, sources
from pipeline.store.database import Database, lock
from pipeline.store.items import Item
from pipeline.store.key_values import Option
from pipeline.store.saved_connections import SavedConnection
from pipeline.store.tasks import Task
from pipeline.store.vault import Vault

_CONNECTIONS, _ADDRESSES = "awaiting_key:connections", "awaiting_key:addresses"
# A feed's relative links took on its password. Deliveries stay: they record what was posted.
_MAY_QUOTE_AN_ADDRESS = ("items", "item_readings", "stories", "tasks", "notices", "sources")


def holds_connections(session: Session) -> bool:
    return key_values.get(session, _CONNECTIONS) is not None


def give_up_connections(session: Session) -> None:
    session.execute(delete(Option).where(Option.name == _CONNECTIONS))


def finish(db: Database, vault: Vault, home: Path) -> None:
    with db.read() as session:
        if not (holds_connections(session) or key_values.get(session, _ADDRESSES)):
            return
    with db.write() as session:
        lock(session, "settings")
        _split_connections(session, vault)
        # Sealed with a wrong key, the addresses would be lost when the right one came back.
        in_doubt = holds_connections(session) or sealed_values.unreadable(session, vault)
        if in_doubt or vault.weakness or not key_values.get(session, _ADDRESSES):
            return
        credentials = _seal_addresses(session, vault)
        for name in _MAY_QUOTE_AN_ADDRESS:
            _clear_table(session, name, credentials)
        session.execute(delete(Option).where(Option.name == _ADDRESSES))
    if credentials:
        _clear_files(home, credentials)
        db.drop_deleted_data()


def _split_connections(session: Session, vault: Vault) -> None:
    sealed = key_values.get(session, _CONNECTIONS)
    if sealed is None or not vault.opens(sealed):
        return
    for name, value in json.loads(vault.open(sealed)).items():
        if session.get(SavedConnection, name) is None:  # else it has been entered again since
            kept = vault.seal_again(value) if name in SECRETS else value
            session.add(SavedConnection(name=name, value=kept))
    give_up_connections(session)


def _seal_addresses(session: Session, vault: Vault) -> list[str]:
    """Returns the passwords and keys that were in clear."""
    addresses = []
    for source in sources.every(session):
        if has_credentials(address := source.address):
            addresses.append(address)
            sources.set_address(session, vault, source, address)
            own_items = update(Item).where(Item.origin == digest(address))
            session.execute(own_items.values(origin=digest(source.address)))
    for task in session.scalars(select(Task).where(Task.stage == Stage.SCRAPE)):
        if fetch := task.order.fetch:
            addresses += [*fetch.addresses, fetch.link or ""]
            task.order = sealed_orders.sealed(task.order, vault)
    session.flush()
    parts = {part for address in addresses for part in credentials_of(address)}
    return sorted(parts, key=len, reverse=True)  # one key may be the start of another


def _clear_table(session: Session, name: str, credentials: list[str]) -> None:
    if not credentials:
        return
    table = schema_versions.tables(session.connection()).tables[name]
    [key] = table.primary_key
    for column in (each for each in table.columns if isinstance(each.type, JSON)):
        for part in credentials:
            stored = cast(column, Text)
            quoting = select(key, stored).where(stored.contains(part, autoescape=True))
            for row, text in session.execute(quoting).all():
                value = literal(json.loads(cleared(text, [part])), column.type)
                session.execute(update(table).where(key == row).values({column: value}))


def _clear_files(home: Path, credentials: list[str]) -> None:
    for path in (*home.glob("logs/*.log*"), *home.glob("runs/*/*.*")):
        text = path.read_text(encoding="utf-8", errors="replace")
        if (clean := cleared(text, credentials)) != text:
            path.write_text(clean, encoding="utf-8")

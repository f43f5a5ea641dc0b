"""The store's format: which one a database has, and how to move it to another."""

import importlib
import pkgutil
from functools import cache

from sqlalchemy import Connection, MetaData, inspect, text

import pipeline.store
from core.messages import WartaError, msg
from pipeline.store.base import Table
from pipeline.store.migrations import versions

# Read from the files' names, such as v0001_first_tables, so that opening a desk needs no Alembic.
_KNOWN = [module.name.partition("_")[0][1:] for module in pkgutil.iter_modules(versions.__path__)]


def latest() -> str:
    return max(_KNOWN)


def of(connection: Connection) -> str | None:
    """None for an empty database. A newer format is refused, since we might damage it."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in _KNOWN:
        raise WartaError(
            msg(
                "This data has format {found}, from a newer Warta; this one knows up to {latest}."
                " Upgrade Warta.",
                found=found,
                latest=latest(),
            )
        )
    return found


def migrate(connection: Connection, target: str) -> None:
    from alembic import command, config  # slow to load

    options = config.Config(attributes={"connection": connection})
    options.set_main_option("script_location", "pipeline.store:migrations")
    command.upgrade(options, target)


def forget(connection: Connection) -> None:
    connection.execute(text("DROP TABLE IF EXISTS alembic_version"))


def tables(connection: Connection) -> MetaData:
    """Warta's tables as this database has them. DBOS's, and anyone else's, are left out."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in table_names())
    return found


@cache
def table_names() -> frozenset[str]:
    """A migration that drops or renames a table must add its old name here."""
    for module in pkgutil.iter_modules(pipeline.store.__path__, "pipeline.store."):
        importlib.import_module(module.name)
    return frozenset(Table.metadata.tables)

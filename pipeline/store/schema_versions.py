"""The store's format: which one a database has, and how to move it to another."""

import importlib
import pkgutil
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, text

import pipeline.store
from core.messages import WartaError, msg
from pipeline.store.base import Table

_MIGRATIONS = ScriptDirectory(Path(__file__).with_name("migrations"))


def latest() -> str:
    return str(_MIGRATIONS.get_current_head())


def of(connection: Connection) -> str | None:
    """None for an empty database. A newer format is refused, since we might damage it."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in (each.revision for each in _MIGRATIONS.walk_revisions()):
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
    options = Config(attributes={"connection": connection})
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

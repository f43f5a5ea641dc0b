"""The store's format: which one a database has, and how to move it to another."""

import importlib
import pkgutil
from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, text

import pipeline.store
from core.messages import WartaError, msg
from pipeline.store.base import Table


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "pipeline.store:migrations")
    return config


@cache
def _known() -> list[str]:
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def latest() -> str:
    return _known()[0]


def of(connection: Connection) -> str | None:
    """None for an empty database. A newer format is refused, since we might damage it."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in _known():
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
    command.upgrade(_config(connection), target)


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

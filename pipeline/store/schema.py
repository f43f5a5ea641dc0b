"""Brings a database up to today's format when it is opened."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from core.messages import WartaError, msg
from core.settings import Environment
from pipeline.store import backups, data_folder, schema_versions
from pipeline.store.database import Database, damaged, database_url, lock


def exists(environment: Environment) -> bool:
    """Whether the configured database holds a desk. Asking makes nothing."""
    url = database_url(environment)
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists():
        return False
    with create_engine(url, poolclass=NullPool).connect() as connection:
        return schema_versions.of(connection) is not None


def upgrade(db: Database, home: Path, now: datetime) -> None:
    """Data in an older format is backed up first."""
    file = Path(str(db.url.database))
    if db.is_sqlite and file.exists() and not file.stat().st_size:  # SQLite would start afresh
        raise WartaError(damaged(msg("its file is empty")))
    if db.is_sqlite and not file.exists():
        data_folder.require_room(home)
    with db.read() as session:
        found = schema_versions.of(session.connection())
    if db.is_sqlite:
        data_folder.make_private(file, Path(f"{file}-wal"), Path(f"{file}-shm"))
    if found == schema_versions.latest():
        return
    data_folder.require_room(home)
    if found is not None:
        backups.save(db, home / "backups", now)
    with db.write() as session:
        lock(session, "migrations")
        schema_versions.migrate(session.connection(), schema_versions.latest())

"""Brings a database up to today's format when it is opened."""

from datetime import datetime
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from core.settings import Settings
from pipeline.store import backups as snapshots
from pipeline.store import schema_versions
from pipeline.store.database import Database, database_url, lock


def exists(settings: Settings) -> bool:
    """Whether the configured database holds a desk. Asking makes nothing."""
    url = database_url(settings)
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists():
        return False
    with create_engine(url, poolclass=NullPool).connect() as connection:
        return schema_versions.of(connection) is not None


def upgrade(db: Database, backups: Path, now: datetime) -> None:
    """Data in an older format is backed up first."""
    with db.read() as session:
        found = schema_versions.of(session.connection())
    if found == schema_versions.latest():
        return
    if found is not None:
        snapshots.save(db, backups, now)
    with db.write() as session:
        lock(session, "migrations")
        schema_versions.migrate(session.connection(), schema_versions.latest())

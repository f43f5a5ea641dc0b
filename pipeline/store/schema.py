"""Brings a database up to today's format when it is opened."""

from datetime import datetime
from pathlib import Path

from pipeline.store import formats, snapshots
from pipeline.store.database import Database, lock


def upgrade(db: Database, backups: Path, now: datetime) -> None:
    """Data in an older format is backed up first."""
    with db.read() as session:
        found = formats.of(session.connection())
    if found == formats.latest():
        return
    if found is not None:
        snapshots.save(db, backups, now)
    with db.write() as session:
        lock(session, "migrations")
        formats.migrate(session.connection(), formats.latest())

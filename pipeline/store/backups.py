"""Backups. Whatever the database, a backup is one SQLite file of Warta's own tables."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import JSON, URL, Connection, MetaData, create_engine, func, select, text
from sqlalchemy.exc import DatabaseError
from sqlalchemy.pool import NullPool

from core.messages import WartaError, msg
from pipeline.store import schema_versions, sign_ins
from pipeline.store.database import Database

ROWS_AT_ONCE = 50  # a row may hold a picture
# Restoring would otherwise bring back a revoked sign-in or a used invitation.
_LEFT_EMPTY = {table.__tablename__ for table in sign_ins.TABLES}


def save(db: Database, where: Path, now: datetime) -> Path:
    """`where` is a new file, or a folder to put one in."""
    path = where.resolve()
    if path.is_dir() or not path.suffix:
        path /= f"warta-{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.db"
    if path.exists():
        raise WartaError(msg("{path} exists already. Choose another name.", path=str(path)))
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    unfinished.touch(mode=0o600)
    try:
        with db.snapshot() as source, _file(unfinished) as target:
            copy(source, target)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return path


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    with _file(path) as connection:
        try:
            intact = connection.scalar(text("PRAGMA quick_check")) == "ok"
            sound = intact and schema_versions.of(connection)
        except DatabaseError:
            sound = False
        if not sound:
            raise WartaError(msg("{path} is not a whole Warta backup.", path=str(path)))
        yield connection


def load(source: Connection, target: Connection) -> None:
    """Replaces the target's tables with the backup's, brought up to today's format."""
    schema_versions.tables(target).drop_all(target)
    schema_versions.forget(target)
    copy(source, target)
    schema_versions.migrate(target, schema_versions.latest())


def copy(source: Connection, target: Connection) -> None:
    """Makes the source's tables in the target, and fills them. They are read from the databases,
    not from today's classes, so any format can be copied."""
    schema_versions.migrate(target, schema_versions.of(source) or schema_versions.latest())
    origin, destination = schema_versions.tables(source), schema_versions.tables(target)
    for table in destination.sorted_tables:
        if table.name in _LEFT_EMPTY:
            continue
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = bool(column.nullable)
        query = select(origin.tables[table.name]).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
    if target.dialect.name == "postgresql":
        _continue_numbering(target, destination)


def _continue_numbering(target: Connection, tables: MetaData) -> None:
    for table in tables.sorted_tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            target.execute(select(func.setval(sequence, func.max(column))))


@contextmanager
def _file(path: Path) -> Iterator[Connection]:
    url = URL.create("sqlite", database=str(path))
    with create_engine(url, poolclass=NullPool, hide_parameters=True).begin() as connection:
        yield connection

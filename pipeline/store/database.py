"""Connections and transactions, alike on SQLite and Postgres."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError
from sqlalchemy.orm import Session

from core.messages import Message, WartaError, msg
from core.settings import Environment

BUSY_SECONDS = 30


def database_url(environment: Environment) -> URL:
    if environment.database_url is None:
        return URL.create("sqlite", database=str(environment.home.resolve() / "warta.db"))
    with suppress(ArgumentError, ValueError):
        url = make_url(environment.database_url.get_secret_value())
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() == "sqlite" and url.database:
            return url
    raise WartaError(
        msg("WARTA_DATABASE_URL must look like postgresql://user:password@host/database.")
    )


def damaged(cause: str | Message) -> Message:
    return msg(
        "The database is damaged: {cause}. Move warta.db aside, then restore a backup.", cause=cause
    )


def trouble(error: DatabaseError) -> Message:
    cause = str(error.orig).strip().partition("\n")[0]
    if type(error) is DatabaseError:  # SQLite's "not a database" and "malformed"
        return damaged(cause)
    if "disk is full" in cause or "No space left" in cause:
        return msg("The disk is full, so this was not saved. Free some room, then try again.")
    return msg(
        "The database cannot be used: {cause}. Check that it runs and that its disk has room.",
        cause=cause,
    )


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # SQLite's own wait for a busy file sleeps in growing steps; threads queue here instead.
        self._turn: AbstractContextManager[Any] = nullcontext()
        self.worker_lock: FileLock | None = None
        self.write_failed = threading.Event()  # since whoever cares last cleared it
        if self.is_sqlite:
            # Held by the one process that may run workflows on this file.
            self.worker_lock = FileLock(f"{url.database}.lock", thread_local=False)
            self._turn = threading.RLock()
            # Every length of an IN list is another statement, and kept ones grow with the store.
            arguments = {"timeout": BUSY_SECONDS, "cached_statements": 0}
            self.engine = create_engine(
                url, connect_args=arguments, max_overflow=-1, hide_parameters=True
            )
            event.listen(self.engine, "connect", _tune_sqlite)
        else:
            # No ceiling: a lock's holder may need a second connection while others wait for it.
            self.engine = create_engine(
                url, pool_pre_ping=True, pool_size=5, max_overflow=-1, hide_parameters=True
            )

    def drop_deleted_data(self) -> None:
        """SQLite keeps what was deleted in its file's free pages, and in its journal."""
        if self.is_sqlite:
            with self.engine.connect() as connection:
                connection.execute(text("VACUUM"))
                connection.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def read(self) -> Session:
        """Use with `with`. Rows stay readable after the block."""
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every table as of one moment, while others go on writing."""
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.execute(text("BEGIN"))
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits at the end of the block, or rolls back. Keep it short, and never nest two."""
        try:
            with self._turn, self.read() as session:
                if self.is_sqlite:
                    # Taking the write lock first means that what was read stays true until commit.
                    session.execute(text("BEGIN IMMEDIATE"))
                yield session
                session.commit()
        except OperationalError:
            self.write_failed.set()
            raise
        for action in session.info.get("after_commit", ()):
            action()


def after_commit(session: Session, action: Callable[[], object]) -> None:
    session.info.setdefault("after_commit", []).append(action)


def lock(session: Session, name: str) -> None:
    """Until commit, no other writer passes the same name. SQLite has one writer anyway."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(text("SELECT pg_advisory_xact_lock(hashtext(:name))"), {"name": name})


def upsert(session: Session, table: Any) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    on_sqlite = session.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if on_sqlite else postgresql.insert(table)


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=wal")
    connection.execute("PRAGMA foreign_keys=on")

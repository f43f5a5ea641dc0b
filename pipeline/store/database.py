"""Connections and transactions, alike on SQLite and Postgres."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import URL, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from core.settings import Settings

BUSY_SECONDS = 30


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home.resolve() / "warta.db"))
    url = make_url(settings.database_url.get_secret_value())
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    return url


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        # SQLite's own wait for a busy file sleeps in growing steps; threads queue here instead.
        self._turn: AbstractContextManager[Any] = nullcontext()
        if self.is_sqlite:
            self._turn = threading.RLock()
            self.engine = create_engine(
                url, connect_args={"timeout": BUSY_SECONDS}, max_overflow=-1, hide_parameters=True
            )
            event.listen(self.engine, "connect", _tune_sqlite)
        else:
            self.engine = create_engine(
                url, pool_pre_ping=True, pool_size=5, max_overflow=15, hide_parameters=True
            )

    def read(self) -> Session:
        """Use with `with`. Rows stay readable after the block."""
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits at the end of the block, or rolls back. Keep it short, and never nest two."""
        with self._turn, self.read() as session:
            if self.is_sqlite:
                # Taking the write lock first means that what was read stays true until commit.
                session.execute(text("BEGIN IMMEDIATE"))
            yield session
            session.commit()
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

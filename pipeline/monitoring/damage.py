"""Looks for damage in an SQLite file. A damaged page shows no sign until something reads it."""

from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import NullPool, create_engine, text
from sqlalchemy.exc import DatabaseError

from core.messages import Message
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store.database import damaged, trouble

CHECK_EVERY = timedelta(hours=1)


class _Finding(NamedTuple):
    at: datetime
    fault: Message | None


# In memory, since a damaged database cannot be trusted to keep the news.
_findings: WeakKeyDictionary[Newsroom, _Finding] = WeakKeyDictionary()


def check(room: Newsroom) -> Message | None:
    """Reads the whole file. Postgres reports its own damage."""
    fault = None
    if room.db.is_sqlite:
        try:
            # A new connection, since a pooled one may still hold the page as it was.
            with create_engine(room.db.url, poolclass=NullPool).connect() as connection:
                verdict = connection.scalar(text("PRAGMA quick_check(1)"))
            fault = None if verdict == "ok" else damaged(verdict.splitlines()[-1])
        except DatabaseError as error:
            fault = trouble(error)
    _findings[room] = _Finding(room.now(), fault)
    return fault


def last_found(room: Newsroom) -> Message | None:
    return _findings[room].fault if room in _findings else None


def check_hourly(room: Newsroom) -> None:
    is_due = room not in _findings or room.now() - _findings[room].at >= CHECK_EVERY
    if is_due and (fault := check(room)):
        with room.db.write() as session:
            notify(room, session, f"damage:{room.now().date()}", fault, link="/health")

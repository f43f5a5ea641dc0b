"""Newsrooms for tests."""

import os
import time
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import create_engine, make_url, text

from core.settings import Settings
from pipeline.newsroom import Newsroom

# Put this on a test, or in a module's `pytestmark`, to run it on SQLite and on Postgres.
on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


class Clock:
    """Real time that a test can move."""

    def __init__(self):
        self.offset = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.offset

    def advance(self, **span):
        self.offset += timedelta(**span)

    def set(self, moment):
        self.offset = moment - datetime.now(UTC)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database_url(request):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    if "TEST_POSTGRES_URL" not in os.environ:
        pytest.skip("TEST_POSTGRES_URL names no server")
    server = make_url(os.environ["TEST_POSTGRES_URL"]).set(drivername="postgresql+psycopg")
    name = f"warta_{uuid.uuid4().hex}"
    admin = create_engine(server, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    admin.dispose()


@pytest.fixture
def make_room(database_url, clock):
    with ExitStack() as rooms:

        def make(**settings):
            room = Newsroom(Settings(**{"database_url": database_url, **settings}), clock)
            rooms.callback(room.close)
            return room

        yield make


@pytest.fixture
def room(make_room):
    return make_room()


@pytest.fixture
def workers(make_room):
    """`workers(room)` runs that room's workflows in this process until the test ends."""
    from pipeline.engine import running

    with ExitStack() as stack:
        yield lambda room: stack.enter_context(running(room))

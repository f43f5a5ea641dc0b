"""Newsrooms for tests."""

import os
import shutil
import time
import uuid
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from sqlalchemy import NullPool, create_engine, make_url, text

from core.settings import Connections, Environment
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


class CompiledStatements(dict):
    """Compiling the same SQL anew for each test's database took a quarter of those tests' time."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))  # the key starts with one engine's dialect

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].name, *key[1:]), statement)


_compiled = CompiledStatements()


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


@pytest.fixture
def clock():
    return Clock()


@contextmanager
def _postgres_database(template):
    server = make_url(os.environ["TEST_POSTGRES_URL"]).set(drivername="postgresql+psycopg")
    name = f"warta_{uuid.uuid4().hex}"
    admin = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with admin.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name} TEMPLATE {template}"))
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture(scope="session")
def new_desks(tmp_path_factory):
    """Migrating takes longer than most tests, so it is done once a database, and copied."""
    with ExitStack() as databases:

        @cache
        def template(kind):
            home = tmp_path_factory.mktemp(kind)
            url = (
                databases.enter_context(_postgres_database("template1"))
                if kind == "postgres"
                else None
            )
            Newsroom(Environment(home=home, database_url=url), Connections()).migrated().close()
            return make_url(url).database if url else home / "warta.db"

        yield template


@pytest.fixture
def database_url(request, new_desks):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    if "TEST_POSTGRES_URL" not in os.environ:
        pytest.skip("TEST_POSTGRES_URL names no server")
    with _postgres_database(new_desks("postgres")) as url:
        yield url


@pytest.fixture
def make_room(database_url, clock, new_desks):
    with ExitStack() as rooms:

        def make(**given):
            settings = Environment(**{"database_url": database_url, **given})
            if settings.database_url is None and not (settings.home / "warta.db").exists():
                settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.copy(new_desks("sqlite"), settings.home)
            room = Newsroom(settings, Connections(**given), clock).migrated()
            room.db.engine.update_execution_options(compiled_cache=_compiled)
            rooms.callback(room.close)
            return room

        yield make


@pytest.fixture
def room(make_room):
    return make_room()


@pytest.fixture
def workers(make_room):
    """`workers(room)` runs that room's workflows in this process until the test ends."""
    from pipeline.worker.engine import running

    with ExitStack() as stack:
        yield lambda room: stack.enter_context(running(room))

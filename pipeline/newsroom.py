"""The one object that the desk and the workflows work on."""

from collections.abc import Callable
from contextlib import nullcontext
from datetime import UTC, date, datetime
from functools import partial
from typing import Self

from dbos import DBOS
from filelock import FileLock
from sqlalchemy.orm import Session

from cache.results import ResultCache
from core.preferences import Preferences
from core.settings import Connections, Environment
from pipeline.queues import Jobs
from pipeline.store import (
    data_folder,
    identities,
    key_values,
    saved_connections,
    schema,
    sealed_values,
)
from pipeline.store.database import Database, database_url
from pipeline.store.migrations import awaiting_key
from pipeline.store.vault import Vault

real_time = partial(datetime.now, UTC)


class Newsroom:
    def __init__(
        self, environment: Environment, given: Connections, now: Callable[[], datetime] = real_time
    ) -> None:
        self.environment, self.now = environment, now
        self.given = given  # the connections as the environment alone sets them
        self.home = environment.home.resolve()
        self.db = Database(database_url(environment))
        self.jobs = Jobs(self.db)
        self.vault = Vault(environment)
        self.cache = ResultCache(self.home / "cache")

    def migrated(self) -> Self:
        """Makes the desk, or brings it up to today's format. Until then nothing is written."""
        data_folder.prepare(self.home)
        with FileLock(self.home / "migrate.lock"):
            schema.upgrade(self.db, self.home, self.now())
            DBOS.migrate(self.db.url.render_as_string(hide_password=False))
        with self.db.write() as session:
            identities.enrol(session, self.environment)
        self.settle_secrets()
        return self

    def settle_secrets(self) -> None:
        """Seals what a migration had to leave, and what only the old key opens."""
        awaiting_key.finish(self.db, self.vault, self.home)
        if self.environment.old_secret_key and not self.vault.weakness:
            with self.db.write() as session:
                sealed_values.move_to_present_key(session, self.vault, self.now())

    def preferences(self) -> Preferences:
        with self.db.read() as session:
            return key_values.preferences(session)

    def today(self, preferences: Preferences) -> date:
        return self.now().astimezone(preferences.zone).date()

    def connections(self, session: Session | None = None) -> Connections:
        """What the environment sets, and beneath it what was entered on the Settings page."""
        with nullcontext(session) if session else self.db.read() as reading:
            saved = saved_connections.every(reading, self.vault)
        unset = saved.keys() - self.given.model_fields_set
        return self.given.model_copy(update={name: saved[name] for name in unset})

    def close(self) -> None:
        self.db.engine.dispose()


_serving: Newsroom | None = None


def serve(room: Newsroom | None) -> None:
    global _serving
    _serving = room


def current() -> Newsroom:
    """The newsroom that this process serves. Workflows and pages cannot be handed one."""
    if _serving is None:
        raise RuntimeError("this process serves no newsroom")
    return _serving

"""The one object that the desk and the workflows work on."""

import json
from collections.abc import Callable
from datetime import UTC, datetime

from dbos import DBOS
from filelock import FileLock
from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from cache.results import ResultCache
from core.preferences import Preferences
from core.settings import Settings
from pipeline.queues import Jobs
from pipeline.store import key_values, schema
from pipeline.store.database import Database, database_url
from pipeline.store.vault import Vault


def real_time() -> datetime:
    return datetime.now(UTC)


class Newsroom:
    def __init__(self, environment: Settings, now: Callable[[], datetime] = real_time) -> None:
        self.environment = environment
        self.now = now
        self.home = environment.home.resolve()
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.db = Database(database_url(environment))
        with FileLock(self.home / "migrate.lock"):
            schema.upgrade(self.db, self.home / "backups", now())
            DBOS.migrate(self.db.url.render_as_string(hide_password=False))
        self.jobs = Jobs(self.db)
        self.vault = Vault(environment)
        self.cache = ResultCache(self.home / "cache")

    def preferences(self) -> Preferences:
        with self.db.read() as session:
            return key_values.preferences(session)

    def saved_settings(self, session: Session) -> dict[str, str]:
        """What an owner entered on the Settings page. Raises WrongKey."""
        sealed = key_values.get(session, "settings")
        return json.loads(self.vault.open(sealed)) if sealed else {}

    def settings(self) -> Settings:
        """The environment, and beneath it what was entered on the Settings page."""
        with self.db.read() as session:
            saved = self.saved_settings(session)
        return self.environment.model_copy(
            update={
                name: TypeAdapter(Settings.__annotations__[name]).validate_python(value)
                for name, value in saved.items()
                if name in Settings.model_fields.keys() - self.environment.model_fields_set
            }
        )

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

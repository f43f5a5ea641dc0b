"""Opens the newsroom for a command or the web entry."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from core.messages import WartaError
from core.settings import Connections, Environment, read_environment
from warta import logs

if TYPE_CHECKING:
    from pipeline.newsroom import Newsroom


@contextmanager
def opened(process: str = "command", given: Environment | None = None) -> Iterator["Newsroom"]:
    from pipeline.newsroom import Newsroom

    room = Newsroom(given or read_environment(), Connections())
    with _explaining_the_database(), closing(room.migrated()):
        logs.configure(room.environment.log_level, room.home, process)
        yield room


def desk_exists(environment: Environment) -> bool:
    """For commands that use a desk's settings, but must not make one."""
    if environment.database_url is None:
        return (environment.home / "warta.db").exists()  # without loading the database's libraries
    from pipeline.store import schema

    with _explaining_the_database():
        return schema.exists(environment)


@contextmanager
def _explaining_the_database() -> Iterator[None]:
    from sqlalchemy.exc import DatabaseError

    from pipeline.store.database import trouble

    try:
        yield
    except DatabaseError as error:
        raise WartaError(trouble(error)) from None

"""Opens the newsroom for a command or the web entry."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from core.messages import WartaError
from core.settings import Settings
from pipeline import logs

if TYPE_CHECKING:
    from pipeline.newsroom import Newsroom


@contextmanager
def opened(process: str = "command", settings: Settings | None = None) -> Iterator["Newsroom"]:
    from sqlalchemy.exc import DatabaseError

    from pipeline.newsroom import Newsroom
    from pipeline.store.database import trouble

    try:
        with closing(Newsroom(settings or Settings())) as room:
            logs.configure(room.environment.log_level, room.home, process)
            yield room
    except DatabaseError as error:
        raise WartaError(trouble(error)) from None

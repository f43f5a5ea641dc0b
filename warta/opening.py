"""Opens the newsroom for a command or the web entry."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from core.settings import Settings

if TYPE_CHECKING:
    from pipeline.newsroom import Newsroom


@contextmanager
def opened(process: str = "command", settings: Settings | None = None) -> Iterator["Newsroom"]:
    from pipeline import logs
    from pipeline.newsroom import Newsroom

    with closing(Newsroom(settings or Settings())) as room:
        logs.configure(room.environment.log_level, room.home, process)
        yield room

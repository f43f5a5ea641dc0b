"""The data folder: private, writable, and with room to work in."""

import shutil
import stat
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from core.messages import WartaError, msg

# With less, the queue library waits for ever for its first writes.
LEAST_MEGABYTES = 10


def prepare(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=home).close()
    except OSError as error:
        raise WartaError(
            msg(
                "Warta cannot write in {folder}: {cause}. Mend that, or set WARTA_HOME to another"
                " folder.",
                folder=str(home),
                cause=error.strerror or "",
            )
        ) from None
    if not (home.stat().st_mode & stat.S_ISVTX or home == Path.home()):  # shared, as /tmp is
        make_private(home)


def make_private(*paths: Path) -> None:
    for path in paths:
        with suppress(FileNotFoundError, PermissionError):  # only its owner may change it
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o077)


def free_megabytes(home: Path) -> int:
    return shutil.disk_usage(home).free // 2**20


def require_room(home: Path) -> None:
    if free_megabytes(home) < LEAST_MEGABYTES:
        raise WartaError(
            msg(
                "The disk that holds {folder} is full. Free at least {limit} MB, then try again.",
                folder=str(home),
                limit=LEAST_MEGABYTES,
            )
        )

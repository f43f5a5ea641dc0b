"""Finished work, keyed by a hash of its input, prompt and model."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import diskcache
from pydantic import BaseModel

Result = TypeVar("Result", bound=BaseModel)

SIZE_LIMIT_BYTES = 512 * 2**20
# Each thread has a connection, which by default may grow to 96 MB.
_LITTLE_MEMORY = {"sqlite_cache_size": 32, "sqlite_mmap_size": 0}
# The folder may be deleted, full or tampered with. Each of those is only a miss.
_UNUSABLE = (OSError, ValueError, sqlite3.Error, diskcache.Timeout)
# The last is "no such table", which is what an emptied file gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _JsonOnly(diskcache.JSONDisk):  # type: ignore[misc]
    """The stock JSONDisk still unpickles rows that are marked as pickles (CVE-2025-69872)."""

    def get(self, key: Any, raw: bool) -> Any:
        if not raw:
            raise ValueError("a cache key is not JSON")
        return super().get(key, raw)

    def fetch(self, mode: int, filename: str, value: Any, read: bool) -> Any:
        if mode == diskcache.core.MODE_PICKLE:
            raise ValueError("a cache value is not JSON")
        return super().fetch(mode, filename, value, read)


class ResultCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opening = threading.Lock()
        self._cache: Any = None
        self._opened_inode: int | None = None

    def _open(self) -> Any:
        """Opening is slow, so it is done again only when the folder was deleted or replaced."""
        index = self.folder / diskcache.core.DBNAME
        with self._opening:
            if not index.exists() or index.stat().st_ino != self._opened_inode:
                self._cache = diskcache.Cache(
                    self.folder, disk=_JsonOnly, size_limit=SIZE_LIMIT_BYTES, **_LITTLE_MEMORY
                )
                self._opened_inode = index.stat().st_ino
            return self._cache

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A damaged cache is thrown away, and the next use starts a new one."""
        with suppress(*_UNUSABLE):
            try:
                yield
            except sqlite3.Error as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                    with self._opening:
                        self._opened_inode = None
                        shutil.rmtree(self.folder)

    def get(self, key: str, kind: type[Result]) -> Result | None:
        with self._forgiving():
            return kind.model_validate(self._open().get(key))
        return None

    def put(self, key: str, result: BaseModel, keep_days: int) -> None:
        with self._forgiving():
            self._open().set(key, result.model_dump(mode="json"), expire=keep_days * 86400)

    def drop_expired(self) -> None:
        with self._forgiving():
            self._open().expire()

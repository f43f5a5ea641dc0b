"""Finished work, keyed by a hash of its input, prompt and model."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import diskcache
from pydantic import BaseModel

Result = TypeVar("Result", bound=BaseModel)

SIZE_LIMIT_BYTES = 512 * 2**20
# The folder may be deleted, full or tampered with. Each of those is only a miss.
_UNUSABLE = (OSError, ValueError, sqlite3.Error, diskcache.Timeout)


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

    def _open(self) -> Any:
        # Opened for each use, so that a deleted folder is simply made again.
        return diskcache.Cache(self.folder, disk=_JsonOnly, size_limit=SIZE_LIMIT_BYTES)

    def get(self, key: str, kind: type[Result]) -> Result | None:
        with suppress(*_UNUSABLE), self._open() as cache:
            return kind.model_validate(cache.get(key))
        return None

    def put(self, key: str, result: BaseModel, keep_days: int) -> None:
        with suppress(*_UNUSABLE), self._open() as cache:
            cache.set(key, result.model_dump(mode="json"), expire=keep_days * 86400)

    def drop_expired(self) -> None:
        with suppress(*_UNUSABLE), self._open() as cache:
            cache.expire()

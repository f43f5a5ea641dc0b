"""Hands freed memory back to the system."""

import ctypes
import platform

TRIM_SECONDS = 10
_LARGE_BYTES = 2**20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Or each thread gets its own, and in time every one holds what a screening left behind."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def release_large_blocks_at_once() -> None:
    """Unless they are set, both limits rise with the largest block that was ever freed."""
    if _GLIBC:
        for limit in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            _GLIBC.mallopt(limit, _LARGE_BYTES)


def trim() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)

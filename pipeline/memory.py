"""Hands freed memory back to the system.

glibc keeps each thread's largest heap, so in time every thread would hold a screening's.
"""

import ctypes
import platform

TRIM_SECONDS = 10
_LARGE_BYTES = 2**20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def release_large_blocks_at_once() -> None:
    """Unless they are set, both limits rise with the largest block that was ever freed."""
    if _GLIBC:
        for limit in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            _GLIBC.mallopt(limit, _LARGE_BYTES)


def trim() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)

"""Hands freed memory back to the system."""

import ctypes
import platform

TRIM_SECONDS = 10


def trim() -> None:
    """glibc keeps each thread's largest heap, so in time every thread would hold a screening's."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

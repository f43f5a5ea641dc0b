"""Tells typing on from typing over."""

SLIP = 2  # characters; taking back more than this takes back a word


def erased(before: str, after: str) -> int:
    """How many characters lie between what the two texts share at their start and at their end."""
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return len(before) - start - end


def _shared_start(one: str, other: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))

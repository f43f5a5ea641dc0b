"""@handles in captions. X restricts them, and on Instagram the same handle may be a stranger's."""

import re

_MENTION = re.compile(r"(?<![\w/@＠])[@＠]+(\w+)")


def mentions(text: str) -> list[str]:
    return [found[0] for found in _MENTION.finditer(text)]


def without_mentions(text: str) -> str:
    """The names stay, and tag nobody."""
    return _MENTION.sub(r"\1", text)

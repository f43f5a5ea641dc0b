"""The line of a caption that says whose news it is."""

import re

from core.contracts.base import Language
from core.platforms.mentions import without_mentions

CREDIT = re.compile(r"\b(?:sumber|sources?)[ \t]*:[ \t]*([^\n#]*)", re.IGNORECASE)


def credit_line(originator: str, via: str | None, language: Language) -> str:
    line = f"{'Sumber' if language == 'id' else 'Source'}: {originator}"
    return without_mentions(f"{line} via {via}" if via else line)

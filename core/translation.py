"""The gettext catalogues, shared by the pages and the notices."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from core.contracts.base import Language

LOCALES = Path(__file__).parent / "locale"


@cache
def translator(language: Language) -> Callable[[str], str]:
    """Maps an English template to `language`. One with no translation stays English."""
    if language == "en":
        return str
    from babel.messages.pofile import read_po  # slow to import, and commands never translate

    with (LOCALES / language / "LC_MESSAGES" / "warta.po").open("rb") as file:
        catalogue = {
            entry.id: str(entry.string)
            for entry in read_po(file)
            if entry.id and entry.string and not entry.fuzzy
        }
    return lambda template: catalogue.get(template, template)

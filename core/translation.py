"""The gettext catalogues, shared by the pages, the commands and the notices.

Templates are written in the English plural. The English catalogue holds only their singulars.
"""

from collections.abc import Mapping
from functools import cache
from gettext import c2py
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po

LOCALES = Path(__file__).parent / "locale"
# A value with one of these names decides between a sentence's singular and its plural.
COUNTED = ("count", "minutes", "seconds", "attempts")


def translate(language: str, template: str, values: Mapping[str, object]) -> str:
    """Gives the template that suits its values in `language`. An unknown one stays English."""
    catalogue = _catalogue(language)
    entry = catalogue.get(template)
    if entry is None or entry.fuzzy or not entry.string:
        return template
    if isinstance(entry.string, str):
        return entry.string
    count = next(str(values[name]) for name in COUNTED if name in values)
    return entry.string[c2py(catalogue.plural_expr)(int(count)) if count.isdecimal() else -1]


@cache
def _catalogue(language: str) -> Catalog:
    with (LOCALES / language / "LC_MESSAGES" / "warta.po").open("rb") as file:
        return read_po(file)

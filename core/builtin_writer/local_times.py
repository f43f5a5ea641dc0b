"""A converted time in the language of the caption, which need not be the outlet's."""

import re

from core.contracts.base import Language
from core.facts.dates import MONTHS, WEEKDAYS

_WORDS: dict[Language, list[str]] = {
    "id": [*MONTHS["id"], *WEEKDAYS["id"], "pukul", "keesokan harinya", "sehari sebelumnya"],
    "en": [*MONTHS["en"], *WEEKDAYS["en"], "at", "the next day", "the day before"],
}
# The order of a date. The hour stays as the outlet writes it.
_FORMS: dict[Language, dict[str, str]] = {
    "id": {r"^([A-Z]\w+) (\d\d?),? ": r"\2 \1 "},
    "en": {r"^(\d\d?) ([A-Z]\w+)": r"\2 \1", r"(?<=\d) (?=\d{4})": ", "},
}


def reworded(time: str, written_in: Language, language: Language) -> str:
    if written_in == language:
        return time
    for theirs, ours in zip(_WORDS[written_in], _WORDS[language], strict=True):
        time = re.sub(rf"\b{theirs}\b", ours, time)
    for form, ours in _FORMS[language].items():
        time = re.sub(form, ours, time)
    return time

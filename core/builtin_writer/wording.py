"""The few words that the built-in writer adds to the source's."""

import re

from core.contracts.base import Language, Status
from core.facts.words import ENGLISH, FUNCTION_WORDS, INDONESIAN, fold

LABELS: dict[Language, dict[Status, str]] = {
    "en": {Status.RUMOUR: "RUMOR: ", Status.REPORT: "REPORT: ", Status.DENIED: "DENIED: "},
    "id": {Status.RUMOUR: "RUMOR: ", Status.REPORT: "LAPORAN: ", Status.DENIED: "DIBANTAH: "},
}
LOCAL_TIME: dict[Language, str] = {"en": "Local time", "id": "Waktu setempat"}
NEWS_TAG: dict[Language, str] = {"en": "#GamingNews", "id": "#BeritaGame"}
UNCONFIRMED: dict[Language, str] = {
    "en": "This has not been officially confirmed.",
    "id": "Kabar ini belum dikonfirmasi.",
}


def credit_line(originator: str, via: str | None, language: Language) -> str:
    line = f"{'Sumber' if language == 'id' else 'Source'}: {originator}"
    return f"{line} via {via}" if via else line


def source_language(text: str) -> Language:
    """English unless it shows otherwise, as a headline alone may have no telling word."""
    words = words_of(text)
    indonesian = sum(word in INDONESIAN for word in words)
    return "id" if indonesian > sum(word in ENGLISH for word in words) else "en"


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def is_small_word(word: str) -> bool:
    return word.casefold() in FUNCTION_WORDS


def stems(text: str) -> set[str]:
    """The words that carry meaning, cut so that "announces" meets "announced"."""
    return {word[:5] for word in words_of(text) if not is_small_word(word)}

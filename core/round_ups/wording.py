"""A round-up's own words, around those of its stories. They state nothing but the count."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import get_args

from core.builtin_writer.layout import IN_RUPIAH, LOCAL_TIME, NEWS_TAG, UNCONFIRMED
from core.contracts.base import Language
from core.facts.words import Mention

FEWEST_STORIES, MOST_STORIES = 2, 8  # with a cover and a closing slide, a carousel's ten

OPENER: dict[Language, str] = {"id": "{} berita game pilihan:", "en": "{} gaming stories to know:"}
PARTIAL_OPENER: dict[Language, str] = {
    "id": "{} berita game pilihan, di antaranya:",
    "en": "{} gaming stories to know, among them:",
}
# X refuses a post that repeats an earlier one, so an opener that is a post of its own is dated.
_AS_OF: dict[Language, str] = {"id": "per %d/%m/%Y %H.%M %Z", "en": "as of %Y-%m-%d %H:%M %Z"}
COVER: dict[Language, str] = {"id": "{} Berita Game Pilihan", "en": "{} Gaming Stories to Know"}
CATEGORY: dict[Language, str] = {"id": "Rangkuman", "en": "Round-up"}
SOURCES: dict[Language, str] = {"id": "Sumber", "en": "Sources"}

_SPELT = {
    word: count
    for words in (
        "satu dua tiga empat lima enam tujuh delapan sembilan sepuluh",
        "one two three four five six seven eight nine ten",
    )
    for count, word in enumerate(words.split(), 1)
}
_COUNT = re.compile(
    rf"(?<![\w.,])(?:\d+|{'|'.join(_SPELT)})"
    r"(?= (?:(?:big|top|new|more|other|game|gaming|news) ){0,3}"
    r"(?:stories|story|headlines|news|things)\b"
    r"| (?:berita|kabar|info|hal)\b)",
    re.IGNORECASE,
)
_DATE = re.compile(r" \((?:per|as of) [\d/-]{10} \d\d[.:]\d\d [\w+-]{1,6}\):$")
_OTHERS = re.compile(r" (?:more|other|\w+(?: game)? lain(?:nya)?)\b", re.IGNORECASE)
_HASHTAG_LINE = re.compile(r"^[ \t]*(?:#\w+[ \t]*)+$", re.MULTILINE)


def dated(opener: str, made_at: datetime, language: Language) -> str:
    return f"{opener.removesuffix(':')} ({made_at.strftime(_AS_OF[language])}):"


def undated(caption: str) -> str:
    """The opener's date is ours, so no source need have it. Words keep their places."""
    opener, *rest = caption.partition("\n")
    return "".join([_DATE.sub(lambda date: ":".ljust(len(date[0])), opener), *rest])


def counts_in(text: str) -> Iterator[tuple[Mention, int]]:
    """Each number that says how many stories there are. "And 4 more stories" counts five."""
    for found in _COUNT.finditer(text):
        yield Mention(*found.span()), _number(found[0]) + bool(_OTHERS.match(text, found.end()))


def _number(word: str) -> int:
    return int(word[:9]) if word.isdigit() else _SPELT.get(word.casefold(), 0)


def recounted(text: str, was: int, now: int) -> str:
    for place, count in reversed(list(counts_in(text))):
        if count == was:
            text = f"{text[: place.start]}{_number(place.of(text)) + now - was}{text[place.end :]}"
    return text


def fixed_phrases() -> list[str]:
    """As they read without their count."""
    tables = (OPENER, PARTIAL_OPENER, COVER, CATEGORY, SOURCES, NEWS_TAG)
    return [table[each].format("").strip() for table in tables for each in get_args(Language)]


def one_paragraph(caption: str) -> str:
    """A story's caption as a round-up holds it: no blank line, and no hashtags of its own."""
    return "\n".join(filter(str.strip, _HASHTAG_LINE.sub("", caption).splitlines()))


def hashtag_lines(paragraph: str) -> str:
    return "\n".join(_HASHTAG_LINE.findall(paragraph))


def is_aside(sentence: str) -> bool:
    """It only adds to the sentence before it."""
    return sentence.startswith((*UNCONFIRMED.values(), *LOCAL_TIME.values(), *IN_RUPIAH.values()))


def joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))

"""A report's words: cleaned, stemmed, and sorted into names and ordinary words."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from core.stories.aliases import spell_out
from core.stories.fitted import fitted
from core.stories.indonesian import SMALL_WORDS, english_of, is_indonesian, spell_out_local

LEDE_CHARS = 300
RAREST = 9.0  # the weight of a word that the lexicon has not seen


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = _set(
    """a about after again all also an and any are as at be been before being but by can could did
    do does for from get gets getting got had has have he her here him his how i if in into is it
    its just ll me more most my no not now of on one or our re s she so some t than that the their
    them then there these they this those to too us ve very was we were what when where which while
    who why will with would you your"""
)
_COUNTING = "two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_COUNTING.split(), start=2)}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|[^\W_]+(?:\.\d+)*")
_MAGNITUDE = re.compile(r"(?<=\d)(m|bn|k)\b")
_MAGNITUDES = {"m": " million", "bn": " billion", "k": ",000"}
# What feeds add to every item says nothing about the story.
_BOILERPLATE = re.compile(
    r"\bThe post\b.*|\bsubmitted by\s+/u/.*|\b(?:Continue reading|Read more)\b.*|https?://\S+"
    r"|</?[a-z]{1,6}>"
)
# These two hold stems.
_VERSIONED = _set("act chapter episod generat hotfix part patch season updat version vol volum wav")
_COUNTED = _set(
    "billion copy day dollar fps hour juta million minut month percent player week year"
)


@dataclass(frozen=True)
class Words:
    title: tuple[str, ...]  # stems, in order
    lede: tuple[str, ...]
    slug: tuple[str, ...]
    names: frozenset[str]
    numbered: dict[str, frozenset[str]]  # in the title: {"impact": {"6.1"}, "season": {"2"}}
    indonesian: bool


def clean(text: str) -> str:
    """The opening of a text, on one line and without the feed's boilerplate."""
    text = " ".join(_BOILERPLATE.sub("", " ".join(text[: LEDE_CHARS * 5].split())).split())
    if len(text) <= LEDE_CHARS:
        return text
    return text[:LEDE_CHARS].rsplit(" ", 1)[0] + "…"


def tokens(text: str) -> list[str]:
    text = _MAGNITUDE.sub(lambda short: _MAGNITUDES[short[1]], spell_out(text))
    if not text.isascii():
        marked = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in marked if not unicodedata.combining(letter))
    return _TOKEN.findall(text.replace("%", " percent"))


@lru_cache(maxsize=16_000)  # screening's window has about 10,000 different words
def stem(token: str) -> str:
    """The empty string for a word that carries no meaning of its own."""
    word = token.casefold()
    if word in STOP_WORDS:
        return ""
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS[word]
    if word[0].isdigit() or re.match(r"v\d", word):
        return re.sub(r",(?=\d{3})", "", word.lstrip("v")).replace(",", ".")
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<=..[^s])s$", "", word)
    word = re.sub(r"(?<=...)(?:ing|ed|ement|ment|ion|ure|ly|e)$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", word)


@contextmanager
def remembering_stems() -> Iterator[None]:
    """Stems that outlived a screening would pin the memory that its other objects lay in."""
    try:
        yield
    finally:
        stem.cache_clear()


def rarity(term: str) -> float:
    """Inverse document frequency in gaming news at large, so that two items are enough."""
    lexicon = fitted("lexicon")
    return float(lexicon["ordinary"].get(term) or lexicon["other"].get(term, RAREST))


def is_title_case(words: list[str]) -> bool:
    long = [word for word in words if len(word) > 3 and word[0].isalpha()]
    return sum(word[0].islower() for word in long) <= len(long) // 8


def words_of(title: str, lede: str, url: str) -> Words:
    heading, body = tokens(title), tokens(lede)
    english = sum(word.casefold() in STOP_WORDS for word in heading + body)
    slug = _slug(url)
    if indonesian := is_indonesian(heading + body, english):
        heading, body = (_translated(tokens(spell_out_local(text))) for text in (title, lede))
        slug = _translated(slug)
    ordinary = fitted("lexicon")["ordinary"]
    names = {term for term in _stems(heading + body) if term not in ordinary and term[0].isalpha()}
    for text in (heading, body):
        if not is_title_case(text):
            names.update(_capitalised(text))
    return Words(
        title=_stems(heading),
        lede=_stems(body),
        slug=_stems(slug),
        names=frozenset(names),
        numbered=_numbered(title, heading, names),
        indonesian=indonesian,
    )


def _translated(words: list[str]) -> list[str]:
    """Word for word, as far as is known, so that "ditutup" meets "menutup" and is not rare."""
    found = []
    for word in words:
        english = english_of(word) or ("the" if word.casefold() in SMALL_WORDS else word)
        found += (english if word.islower() else english[0].upper() + english[1:]).split()
    return found


def _stems(words: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(stem, words)))


def _capitalised(words: list[str]) -> set[str]:
    """Runs of capitalised words. One alone may only be opening a sentence."""
    runs = (pair for pair in pairwise(words) if pair[0][0].isupper() and not pair[1][0].islower())
    return {stem(word) for pair in runs for word in pair if word[0].isalpha()} - {""}


def path_of(url: str) -> str:
    return re.split(r"[?#]", url)[0].partition("//")[2].partition("/")[2]


def _slug(url: str) -> list[str]:
    """Outlets that tease in the headline often state the news in the address."""
    longest = max(path_of(url).split("/"), key=lambda part: len(re.split("[-_]", part)))
    words = [word for word in re.split(r"[-_.]", longest) if word.isalnum() and len(word) < 16]
    return [word for word in words[:30] if not word.isdigit()] if len(words) > 2 else []


def _numbered(title: str, words: list[str], names: set[str]) -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = {}
    for before, word, after in zip(words, words[1:], [*words[2:], "a"], strict=False):
        number, anchor = stem(word), stem(before)
        if not re.fullmatch(r"\d{1,3}(?:\.\d+)*[a-z]?", number) or stem(after) in _COUNTED:
            continue
        if re.search(rf"(?:[$£€¥]|Rp ?){re.escape(word)}", title):
            continue
        if "." in number:
            found.setdefault("version", set()).add(number)
        elif anchor in names or anchor in _VERSIONED or (anchor and before[0].isupper()):
            found.setdefault(anchor, set()).add(number)
    return {anchor: frozenset(numbers) for anchor, numbers in found.items()}

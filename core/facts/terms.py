"""What words mean, across English and Indonesian, from the lists in lexicon/."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from core.contracts.base import Language
from core.facts.words import FUNCTION_WORDS, WORD, Mention, fold

_WORDS_KEPT = 2000  # those of the stories being edited
_ENGLISH_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ed", ""), ("ed", "e")),
    *(("ing", ""), ("ing", "e"), ("ly", ""), ("est", ""), ("ment", "")),
)
# meN- and peN- swallow a root's first letter: menunda is from tunda.
_PREFIXES = (
    *((prefix, "") for prefix in ("di", "ter", "ber", "me", "mem", "men", "meng", "ke", "pe")),
    *((prefix, "") for prefix in ("pem", "pen", "peng", "per", "memper", "diper")),
    *(
        (start + nasal, first)
        for start in ("me", "pe")
        for nasal, first in (("m", "p"), ("n", "t"), ("ng", "k"), ("ny", "s"))
    ),
)
_SOUNDS = str.maketrans("cqyzv", "kkisf")


@dataclass(frozen=True)
class Meaning:
    name: str
    contrast: int | None  # meanings that share it exclude each other
    negative: bool
    undoes: bool  # "batal rilis" works as "tidak rilis"
    commonplace: bool


@dataclass(frozen=True)
class Term(Mention):
    key: str  # the same for words that mean or look the same in the two languages
    meaning: Meaning | None


def lexicon(name: str) -> list[str]:
    lines = files("core.facts").joinpath("lexicon", f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


@cache
def _phrases(language: Language) -> dict[str, list[tuple[list[str], Meaning]]]:
    """By first word: the words that follow, and what they mean together."""
    phrases: dict[str, list[tuple[list[str], Meaning]]] = {}
    groups = "\n".join(lexicon("meanings")).strip().split("\n\n")
    lines: list[tuple[int | None, str]] = [
        (number, line) for number, group in enumerate(groups) for line in group.splitlines()
    ]
    for contrast, line in lines + [(None, line) for line in lexicon("topics")]:
        name, english, indonesian = re.split("[:|]", line)
        meaning = Meaning(name.strip("~!"), contrast, "!" in name, "!!" in name, "~" in name)
        for phrase in (english if language == "en" else indonesian).split(","):
            first, *rest = phrase.split()
            phrases.setdefault(first, []).append((rest, meaning))
    return phrases


@lru_cache(maxsize=_WORDS_KEPT)
def _roots(word: str, language: Language) -> tuple[str, ...]:
    """The word, then each root that it might be a form of."""
    roots = _english_roots(word) if language == "en" else _indonesian_roots(word)
    return tuple(dict.fromkeys([word, *(root for root in roots if len(root) > 2)]))


def _english_roots(word: str) -> Iterator[str]:
    for ending, restored in _ENGLISH_ENDINGS:
        if word.endswith(ending):
            root = word.removesuffix(ending)
            yield root + restored
            if len(root) > 3 and root[-1] == root[-2]:
                yield root[:-1]


def _indonesian_roots(word: str) -> Iterator[str]:
    word = re.sub("(?:nya|lah)$", "", word)
    for (prefix, restored), suffix in product((("", ""), *_PREFIXES), ("", "kan", "an", "i")):
        if word.startswith(prefix) and word.endswith(suffix):
            yield restored + word.removeprefix(prefix).removesuffix(suffix)


@lru_cache(maxsize=_WORDS_KEPT)
def sound(word: str) -> str:
    """Brings loan words together: "discount" and "diskon", "exclusive" and "eksklusif"."""
    word = re.sub("(?:nya|s)$", "", word) if len(word) > 3 else word
    word = word.replace("xc", "x").replace("x", "ks").replace("ph", "f").replace("th", "t")
    return re.sub(r"(.)\1", r"\1", word.translate(_SOUNDS))[:5]


def find_terms(text: str, language: Language) -> list[Term]:
    """Every word that carries meaning."""
    found = list(WORD.finditer(text))
    words = [fold(word[0]) for word in found]
    terms = []
    place = 0
    while place < len(words):
        length, meaning = _meaning_at(words, place, language)
        if not meaning and language == "id":  # gamers' Indonesian is full of English
            length, meaning = _meaning_at(words, place, "en")
        start, end = found[place].start(), found[place + length - 1].end()
        if meaning:
            terms.append(Term(start, end, f"={meaning.name}", meaning))
        elif len(words[place]) > 1 and words[place] not in FUNCTION_WORDS:
            terms.append(Term(start, end, sound(words[place]), None))
        place += length
    return terms


def _meaning_at(words: list[str], place: int, language: Language) -> tuple[int, Meaning | None]:
    best: tuple[int, Meaning | None] = (1, None)
    for root in _roots(words[place], language):
        for rest, meaning in _phrases(language).get(root, ()):
            following = words[place + 1 : place + 1 + len(rest)]
            if (
                len(following) == len(rest)
                and (not best[1] or len(rest) >= best[0])
                and all(a in _roots(b, language) for a, b in zip(rest, following, strict=True))
            ):
                best = (len(rest) + 1, meaning)
    return best

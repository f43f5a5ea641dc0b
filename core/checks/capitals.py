"""Capitalised words that the source lacks, but that probably state no fact. They only warn."""

import re

from core.checks.claim import Claim
from core.checks.source import Source
from core.facts.names import (
    Name,
    addresses_the_reader,
    could_be_indonesian,
    is_a_nickname,
    is_common,
    is_indonesian,
    is_surely_a_name,
    other_names,
    stands_as_a_subject,
)
from core.facts.reading import NAME_WEIGHT
from core.facts.terms import find_terms, sound
from core.facts.words import ENGLISH, Mention, bare, fold

_WISH = re.compile(r"(?:Semoga|Selamat|Salam|Terima kasih|Happy|May the|Long live)\b")
_LONGEST_FLOURISH = 8  # words


def may_be_no_name(claim: Claim, name: Name, word: Mention) -> bool:
    text, spelling = claim.sentence.prose, claim.words(word)
    if is_surely_a_name(spelling):
        return False
    if _is_a_flourish(claim, name) or _respelt(claim.source, spelling):
        return True
    if _is_a_place(spelling):
        return False
    return (
        (name.opens and len(name.words) == 1 and not stands_as_a_subject(word, text))
        or addresses_the_reader(name, text)
        or is_a_nickname(name, text)
        or _is_a_translation(claim, name, word)
    )


def _is_a_place(word: str) -> bool:
    return bare(word) in other_names()


def _is_a_flourish(claim: Claim, name: Name) -> bool:
    """A short question, wish or hook that retells nothing of the source."""
    sentence, sentences = claim.sentence, claim.caption.sentences
    hook = len(name.words) == 1 and sentence is sentences[0] and len(sentences) > 1
    return (
        (hook or sentence.is_question or bool(_WISH.match(sentence.prose)))
        and len(sentence.text.split()) <= _LONGEST_FLOURISH
        and claim.best_likeness < NAME_WEIGHT
    )


def _respelt(source: Source, word: str) -> bool:
    """As "Victoria" is from "Victorian", and "Meksiko" from "Mexican"."""
    word = fold(word)
    if _is_a_place(word):
        return any(sound(other) == sound(word) for other in source.capitalised)
    return len(word) > 4 and f"{word}n" in source.capitalised


def _is_a_translation(claim: Claim, name: Name, word: Mention) -> bool:
    spelling = claim.words(word)
    if claim.sentence.language != "id" or not could_be_indonesian(spelling):
        return False
    if len(name.words) > 1 and word == name.words[0]:  # "Harian Senja", for the Senja Daily
        return _only_starts_names(claim.source, claim.words(name.words[1]))
    head = word if name.opens else name.words[0]  # as in "Kerajaan Senja"
    return _is_an_indonesian_word(spelling) or _is_an_indonesian_word(claim.words(head))


def _is_an_indonesian_word(word: str) -> bool:
    known = is_common(word) or any(term.meaning for term in find_terms(word, "id"))
    english = fold(word) in ENGLISH or any(term.meaning for term in find_terms(word, "en"))
    return is_indonesian(word) or (known and not english and could_be_indonesian(word))


def _only_starts_names(source: Source, word: str) -> bool:
    """If the source puts another word before it, the caption has changed that word."""
    places = {
        place
        for passage in source.words.get(fold(word), ())
        for name in passage.sentence.names
        for place, part in enumerate(name.words)
        if part.of(passage.sentence.prose) == word
    }
    return places == {0}

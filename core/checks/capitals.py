"""Capitalised words that the source lacks, but that probably state no fact. They only warn."""

import re

from core.checks.claim import Claim
from core.facts.names import (
    Name,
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
    if _is_a_flourish(claim, name):
        return True
    if bare(spelling) in other_names():  # a place, perhaps respelt: "Meksiko", from "Mexican"
        return any(sound(other) == sound(fold(spelling)) for other in claim.source.capitalised)
    return (
        (name.opens and len(name.words) == 1 and not stands_as_a_subject(word, text))
        or is_a_nickname(name, text)
        or _is_a_translation(claim, name, word)
    )


def _is_a_flourish(claim: Claim, name: Name) -> bool:
    """A short question, wish or hook that retells nothing of the source."""
    sentence, sentences = claim.sentence, claim.caption.sentences
    calls = len(name.words) == 1 and sentence.prose.startswith("!", name.end)
    hook = len(name.words) == 1 and sentence is sentences[0] and len(sentences) > 1
    return (
        (hook or sentence.is_question or calls or bool(_WISH.match(sentence.prose)))
        and len(sentence.text.split()) <= _LONGEST_FLOURISH
        and claim.best_likeness < NAME_WEIGHT
    )


def _is_a_translation(claim: Claim, name: Name, word: Mention) -> bool:
    spelling = claim.words(word)
    if claim.sentence.language != "id" or not could_be_indonesian(spelling):
        return False
    head = word if name.opens else name.words[0]  # as in "Kerajaan Senja"
    return _is_an_indonesian_word(spelling) or _is_an_indonesian_word(claim.words(head))


def _is_an_indonesian_word(word: str) -> bool:
    known = is_common(word) or any(term.meaning for term in find_terms(word, "id"))
    english = fold(word) in ENGLISH or any(term.meaning for term in find_terms(word, "en"))
    return is_indonesian(word) or (known and not english and could_be_indonesian(word))

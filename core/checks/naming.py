"""A caption's names must be in the source."""

import re
from collections.abc import Iterator
from itertools import pairwise

from core.checks.capitals import may_be_no_name
from core.checks.claim import Claim, Ruling
from core.checks.source import Passage, Source
from core.facts.names import (
    Name,
    initials,
    is_common,
    is_company,
    is_surely_a_name,
    opens_as_a_name,
    other_names,
)
from core.facts.terms import find_terms, sound
from core.facts.words import WORD, Mention, bare, fold
from core.messages import msg

_LOAN_ENDING = re.compile(r"(?:[^aeiou]i|as|if|ik|al|er|ur|en|or|is)$")


def check_names(claim: Claim) -> Iterator[Ruling]:
    for name in claim.sentence.names:
        support = _support(claim, name)
        unknown = [
            word
            for word in name.words
            if (word not in support or _changes_a_title(claim, word)) and _needs(claim, name, word)
        ]
        if unknown:
            place = unknown[0] if claim.sentence.title_case else _without_opener(name, unknown[0])
            message = msg("The name “{words}” is not in the source.", words=claim.words(place))
            if all(may_be_no_name(claim, name, word) for word in unknown):
                yield claim.caution(place, "unsupported_name", message)
            else:  # any other name may be a translation or a paraphrase
                exact = any(is_company(claim.words(word)) for word in unknown)
                yield claim.fault(place, "unsupported_name", message, exact=exact)


def _changes_a_title(claim: Claim, word: Mention) -> bool:
    """The source has the word only as a common one, and goes on from the word before otherwise."""
    spelling, source = fold(claim.words(word)), claim.source
    before = bare(claim.sentence.prose[: word.start][-30:]).split()[-1:]
    return (
        spelling in source.words
        and source.capitalised.isdisjoint(_forms(spelling))
        and claim.sentence.prose.endswith(" ", 0, word.start)
        and not source.title_starts.isdisjoint(before)
    )


def _without_opener(name: Name, unknown: Mention) -> Mention:
    ordinary = name.opens and unknown != name.words[0]
    return Mention(name.words[1].start, name.end) if ordinary and len(name.words) == 2 else name


def _support(claim: Claim, name: Name) -> dict[Mention, list[Passage]]:
    """The source's sentences for each word of a name that has any."""
    source, text = claim.source, claim.sentence.prose
    found = list(WORD.finditer(text, name.start, name.end))
    words = [fold(word[0]) for word in found]
    passages = [_spelt(source, word) for word in words]
    if not all(passages):
        wholes = [(source.capitals.get(form), span) for form, span in initials(words).items()]
        wholes.append((_abbreviated(claim, name), range(len(words))))
        for start in range(len(words)):
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                wholes.append((_otherwise_named(source, words[start:end]), range(start, end)))
        for whole, span in wholes:
            for place in span if whole else ():
                passages[place] = passages[place] or whole or []
    support = {Mention(*word.span()): p for word, p in zip(found, passages, strict=True) if p}
    return {word: support[word] for word in name.words if word in support}


def _abbreviated(claim: Claim, name: Name) -> list[Passage] | None:
    """Where the source shortens a title and its subtitle together, as in MTG."""
    text = claim.sentence.prose
    for title, subtitle in pairwise(claim.sentence.names):
        if name in (title, subtitle) and text[title.end : subtitle.start] == ": ":
            words = WORD.findall(fold(text[title.start : subtitle.end]))
            if passages := claim.source.capitals.get("".join(word[0] for word in words)):
                return passages
    return None


def _forms(word: str) -> tuple[str, ...]:
    stem = word.removesuffix("nya")
    derived = (stem + ending for ending in ("s", "es", "ian", "esque", "like", "er", "ers"))
    return word, stem, *derived, re.sub("(?:s|like|ian)$", "", stem), f"sub{stem}"


def _spelt(source: Source, word: str) -> list[Passage]:
    for form in _forms(word):
        if form in source.words:
            return source.words[form]
    return source.short_forms.get(word, [])


def _otherwise_named(source: Source, words: list[str]) -> list[Passage]:
    if joined := source.words.get("".join(words)):
        return joined
    for spelling in sorted(other_names().get(bare(" ".join(words).removesuffix("nya")), ())):
        last = spelling.split()[-1]
        if len(last) <= 2 and spelling.count(" ") == 2:  # "US", but not "us"
            if last in source.capitals:
                return source.capitals[last]
        elif spelling in source.bare:
            return source.words.get(last, [])
        elif len(last) > 4:  # Brazil, in "Brazilian"
            for word, passages in source.words.items():
                if word.startswith(last):
                    return passages
    return []


def _needs(claim: Claim, name: Name, word: Mention) -> bool:
    """Whether this capitalised word names something, so that the source must have it."""
    sentence, spelling = claim.sentence, claim.words(word)
    if is_common(spelling) or (
        bare(spelling) in claim.caption.credited and not is_company(spelling)
    ):
        return False
    if is_surely_a_name(spelling):
        return True
    if sentence.title_case:
        return False
    meaningful = any(term.meaning for term in find_terms(spelling, sentence.language))
    if spelling.isupper() and (len(spelling) > 4 or meaningful):
        return False  # shouting
    if name.opens and word == name.words[0] and not spelling.isupper():
        return not meaningful and opens_as_a_name(word, sentence.prose, sentence.language)
    return not (sentence.language == "id" and _translated(claim.source, spelling))


def _translated(source: Source, word: str) -> bool:
    """As "Divisi" is, from "Division"."""
    borrowed = len(word) > 5 and _LOAN_ENDING.search(word) and sound(fold(word)) in source.features
    terms = [] if any(t.meaning for t in find_terms(word, "en")) else find_terms(word, "id")
    return bool(borrowed) or any(term.meaning and term.key in source.features for term in terms)

"""A caption's names must be in the source."""

import re
from collections.abc import Iterator

from core.checks.capitals import may_be_no_name
from core.checks.claim import Claim, Ruling
from core.checks.source import Source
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
        unknown = [word for word in _unknown(claim, name) if _needs(claim, name, word)]
        if unknown:
            place = unknown[0] if claim.sentence.title_case else _without_opener(name, unknown[0])
            message = msg("The name “{words}” is not in the source.", words=claim.words(place))
            if all(may_be_no_name(claim, name, word) for word in unknown):
                yield claim.caution(place, "unsupported_name", message)
            else:  # any other name may be a translation or a paraphrase
                exact = any(is_company(claim.words(word)) for word in unknown)
                yield claim.fault(place, "unsupported_name", message, exact=exact)


def _without_opener(name: Name, unknown: Mention) -> Mention:
    ordinary = name.opens and unknown != name.words[0]
    return Mention(name.words[1].start, name.end) if ordinary and len(name.words) == 2 else name


def _unknown(claim: Claim, name: Name) -> list[Mention]:
    """The words of a name that the source has in no form."""
    source = claim.source
    found = list(WORD.finditer(claim.sentence.prose, name.start, name.end))
    words = [fold(word[0]) for word in found]
    known = {place for place, word in enumerate(words) if _is_spelt(source, word)}
    if len(known) == len(words):
        return []
    known.update(*(span for form, span in initials(words).items() if form in source.capitals))
    for start in range(len(words)):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            if _is_otherwise_named(source, words[start:end]):
                known.update(range(start, end))
    unknown = {Mention(*word.span()) for place, word in enumerate(found) if place not in known}
    return [word for word in name.words if word in unknown]


def _is_spelt(source: Source, word: str) -> bool:
    stem = word.removesuffix("nya")
    derived = (stem + ending for ending in ("s", "es", "n", "ian", "esque", "like", "er", "ers"))
    forms = {word, stem, *derived, re.sub("(?:s|like|ian)$", "", stem), f"sub{stem}"}
    return word in source.short_forms or not forms.isdisjoint(source.words)


def _is_otherwise_named(source: Source, words: list[str]) -> bool:
    for spelling in other_names().get(bare(" ".join(words).removesuffix("nya")), ()):
        last = spelling.split()[-1]
        if len(last) <= 2 and spelling.count(" ") == 2:  # "US", but not "us"
            if last in source.capitals:
                return True
        # Brazil is also in "Brazilian".
        elif spelling in source.bare or (len(last) > 4 and f" {last}" in source.bare):
            return True
    return "".join(words) in source.words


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

"""Which of a round-up's stories a paragraph tells.

A caption is plain text that an editor may reorder or rewrite, so nothing but the paragraph's own
words ties it to a story. Its figures have no say in this, because they are what is being checked.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from core.checks.context import CheckContext
from core.checks.source import Source
from core.credit import CREDIT
from core.facts.figures import prose
from core.facts.reading import read
from core.facts.words import FUNCTION_WORDS, WORD, bare, fold

_LABELS = re.compile(r"\b(?:RUMOU?R|UPDATE|LAPORAN|REPORT|DENIED|DIBANTAH):")
_NAME_WEIGHT, _CREDIT_WEIGHT = 3, 6
# How many times better than the next a story must fit. A paragraph with no credit is more likely
# to be an opener that names several.
_CLEAR, _CLEAR_WITHOUT_CREDIT = 2, 4


@dataclass(frozen=True)
class Subject:
    """What a story is about."""

    title: str
    source: Source
    names: frozenset[str]  # the words of its headlines that are names, folded
    titles: tuple[str, ...]  # the same, as they are written: "Frostline 2"
    prominence: Mapping[str, int]  # of a term: 3 in a headline, 2 in a finding, 1 in an article
    originator: str

    @classmethod
    def of(cls, context: CheckContext) -> "Subject":
        brief = context.brief
        titles = [each.title for each in brief.sources] if brief else []
        headlines = titles or [context.documents[0].text.partition("\n")[0]]
        findings = [each.text for each in brief.key_findings] if brief else []
        if brief:
            headlines += [brief.topic_summary, *(article.game for article in brief.sources)]
        originator = brief.originator if brief else ""
        return _subject(context.source, tuple(headlines), tuple(findings), originator)


@lru_cache(maxsize=32)
def _subject(
    source: Source, headlines: tuple[str, ...], findings: tuple[str, ...], originator: str
) -> Subject:
    # A headline may give every word a capital, so the article's running text says which are names.
    running = [each.sentence for each in source.prose if each.sentence.text not in headlines]
    written = {word for each in running for word in WORD.findall(each.figures.rest)}
    capitalised = {fold(word) for word in written if not word.islower()}
    names = capitalised - {fold(word) for word in written if word.islower()} - FUNCTION_WORDS
    names &= {fold(word) for word in WORD.findall(" ".join(headlines))}
    prominence = {
        key: level
        for level, texts in enumerate(([source.text], findings, headlines), 1)
        for key in (source.features if level == 1 else _terms("\n".join(texts)))
    }
    titles = {
        headline[word.start() : _title_end(headline, word.end())]
        for headline in headlines
        for word in WORD.finditer(headline)
        if fold(word[0]) in names
    }
    return Subject(
        headlines[0], source, frozenset(names), tuple(sorted(titles)), prominence, originator
    )


def _title_end(headline: str, end: int) -> int:
    """Past a sequel's number, where there is one."""
    number = re.match(r" \d\d?(?=$|[ :,] ?(?!\d|[mb]illion|juta|miliar))", headline[end:])
    return end + (number.end() if number else 0)


def _terms(text: str) -> dict[str, str]:
    """Each word's key, which a translation shares, and the word."""
    return {term.key: term.of(each.text) for each in read(text) for term in each.terms}


def without_labels(text: str) -> str:
    return _LABELS.sub("", text)


def names_in(text: str) -> dict[str, str]:
    """Its capitalised words, by their folded form. The credit and status labels name no subject."""
    words = WORD.findall(prose(without_labels(CREDIT.sub("", text))))
    return {fold(word): word for word in words if not word.islower()}


def story_of(text: str, subjects: Mapping[int, Subject]) -> int | None:
    """None unless one story clearly fits best, of those that the text names or credits."""
    names, credit = names_in(text), bare(" ".join(CREDIT.findall(text)))
    credited = {id_ for id_, s in subjects.items() if s.originator and bare(s.originator) in credit}
    named = {id_ for id_, subject in subjects.items() if not subject.names.isdisjoint(names)}
    if len(candidates := named | credited) < 2:
        return next(iter(candidates), None)
    scores = {id_: _CREDIT_WEIGHT * (credited == {id_}) for id_ in candidates}
    for key, word in _terms(without_labels(CREDIT.sub("", text))).items():
        levels = sorted((subjects[id_].prominence.get(key, 0), id_) for id_ in candidates)
        (second, _), (first, best) = levels[-2:]
        is_name = fold(word) in subjects[best].names
        scores[best] += (first - second) * (_NAME_WEIGHT if is_name else 1)
    (second, _), (first, best) = sorted((score, id_) for id_, score in scores.items())[-2:]
    clear = _CLEAR if CREDIT.search(text) else _CLEAR_WITHOUT_CREDIT
    return best if first > clear * second else None


def foreign_names(text: str, own: Subject, subjects: Mapping[int, Subject]) -> list[str]:
    """The words that name another story's subject, and that this story's sources never use."""
    return [
        word
        for name, word in names_in(text).items()
        if name not in own.source.words and any(name in each.names for each in subjects.values())
    ]

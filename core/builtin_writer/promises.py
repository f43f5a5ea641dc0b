"""What a headline promises and a caption must then tell: a list's names, or a result's score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from core.builtin_writer.prose import before_spoilers, is_furniture, speaks_for_its_author
from core.facts.reading import read
from core.text.sentences import split_sentences

BULLET = "• "
MAX_ITEMS = 30
_FEWEST_ITEMS = 3
_LONGEST_ITEM = 100  # characters

_LIST = re.compile(
    r"(?i)\b(?:best|top|all|every(?:thing)?|list|line-?up|deals|games|titles|releases|nominees|winners"
    r"|daftar|deretan|jajaran|rekomendasi|terbaik|nominasi)\b"
)
_MARK = re.compile(r"^(?:[-•◦*·–]|#?\d{1,2}[.)]|#\d{1,2})\s+")
_NUMBERED = re.compile(r"#?\d")
_LABELLED = re.compile(r"[^:]{3,40}: \S")
_NAME = r"[A-Z\d][^,.]{1,50}"
_NAMES = re.compile(rf"\w {_NAME}(?:, {_NAME})+,? (?:and|dan|serta) [A-Z\d]")
_RESULT = re.compile(
    r"(?i)\b(?:wins?|won|beats?|defeats?|sweeps?|swept|champions?|crowned|title|trophy|finals?"
    r"|eliminat\w+|knock\w*|upsets?|los(?:es?|t)|qualif\w+|advanc\w+"
    r"|\w*juara\w*|\w*menang\w*|\w*kalah\w*|\w*[tn]umbang\w*|\w*[tn]unduk\w*|\w*[tn]akluk\w*"
    r"|\w*singkir\w*|bungkam|libas|tekuk|lolos|skor)\b"
)
# Not a count of players, or part of a date in figures.
_SCORE = re.compile(r"(?<![\w.,:/–-])\d{1,2} ?[-–] ?\d{1,2}(?![\w/–-]|[.,:]\d| (?:players|pemain))")


@dataclass(frozen=True)
class Listing:
    introduction: str
    items: dict[str, str]  # each as the article has it, and as a caption should


def find_listing(headline: str, text: str) -> Listing | None:
    counts = _counts(headline)
    if not counts and not _LIST.search(headline):
        return None
    lines = [" ".join(line.split()) for line in before_spoilers(text).splitlines() if line.strip()]
    for places in _candidates(lines, counts):
        names = [_MARK.sub("", lines[place]) for place in places[:MAX_ITEMS]]
        if len(items := {name: BULLET + name for name in names}) >= _FEWEST_ITEMS:
            before = lines[: places[0]]
            items[names[0]] = _lead_in(before) + items[names[0]]
            return Listing("\n".join(before), items)
    return None


def is_item(text: str) -> bool:
    return f"\n{BULLET}" in f"\n{text}"


def _lead_in(before: Sequence[str]) -> str:
    """An article may list what is coming and what is leaving. These words say which this is."""
    words = "".join(split_sentences("".join(before[-1:]))[-1:])
    introduces = words.endswith(":") or _may_be_an_item(words)
    return f"{words}\n" if words and introduces and not speaks_for_its_author(words) else ""


def promised_sentence(headline: str, sentences: Sequence[str]) -> str | None:
    """The first that gives the score, or that names a list's items in running text."""
    if _RESULT.search(headline) and (scored := next(filter(_has_score, sentences), None)):
        return scored
    if _counts(headline) or _LIST.search(headline):
        return next(filter(_NAMES.search, sentences), None)
    return None


def tells_a_result(headline: str, text: str) -> bool:
    return bool(_RESULT.search(headline)) and any(map(_has_score, split_sentences(text)))


def _has_score(sentence: str) -> bool:
    return bool(_RESULT.search(sentence)) and any(
        not any(day.start < score.end() and score.start() < day.end for day in each.figures.days)
        for each in read(sentence)
        for score in _SCORE.finditer(each.text)
    )


def _counts(headline: str) -> set[object]:
    """The numbers that may count a list, unlike that of a sequel, a price or a date."""
    return {
        amount.value
        for sentence in read(headline, headline=True)
        for amount in sentence.figures.amounts
        if not (amount.labels or amount.currency or amount.unit or amount.ordinal)
        and amount.value in range(_FEWEST_ITEMS, 101)
        and re.match(r" [^\W\d]", sentence.text[amount.end :])
    }


def _candidates(lines: Sequence[str], counts: set[object]) -> Iterator[list[int]]:
    """The places of lines that look like a list's items, the surest kind first."""
    short = [_may_be_an_item(line) for line in lines]
    marked = [place for place, line in enumerate(lines) if short[place] and _MARK.match(line)]
    yield [place for place in marked if _NUMBERED.match(lines[place])]
    for is_run, group in groupby(range(len(lines)), key=short.__getitem__):
        run = list(group)
        if is_run:
            introduced = run[0] > 0 and lines[run[0] - 1].endswith(":")
            yield [place for place in run if place in marked]
            yield run if introduced or len(run) in counts else []
            yield [place for place in run if _LABELLED.match(lines[place])]
    headings = [place for place, pair in enumerate(pairwise(short)) if pair == (True, False)]
    yield headings if len(headings) in counts else []


def _may_be_an_item(line: str) -> bool:
    name = _MARK.sub("", line)
    unfinished = name.endswith((".", ":", ",", "…", "?", '"', "”"))
    return len(name) <= _LONGEST_ITEM and not unfinished and not is_furniture(name)

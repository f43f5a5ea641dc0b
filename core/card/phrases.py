"""The names and figures in a card's words: where a line may break, and what takes the accent.

Capitals show the names in a sentence. In Title Case they show nothing, so there a name is a
title that we know, or else whatever stands between the everyday words of headlines.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from core.facts.consoles import find_systems
from core.facts.dates import MONTH_NUMBERS, WEEKDAYS, find_days
from core.facts.names import is_company, is_indonesian
from core.facts.words import FUNCTION_WORDS, fold, language_of

WHOLE = 5.0  # the cost of a break that is made only where nothing else fits

_LONGEST_TITLE = 7  # words
_LONGEST_GUESS = 3  # in Title Case, a longer run of unknown words is hardly one name
_SCALE = "ribu|juta|miliar|triliun|rb|jt|thousand|million|billion"
_UNIT = "persen|percent|dolar|rupiah|yen|euro|gb|tb|fps|hz|wib|wita|wit"
_NUMBER = r"\d(?:[\d.,:]*\d)?"
_FIGURE = re.compile(
    rf"(?:\b(?:rp\.?|idr|usd|us\$) ?|[$€£¥] ?){_NUMBER}(?: (?:{_SCALE})\b)?"
    rf"|\b{_NUMBER}(?: ?%|(?: (?:{_SCALE}|{_UNIT})\b)+)"
    r"|\b\d{1,2} ?[-–] ?\d{1,2}\b(?![-–]\d)|\b\d{1,3}(?:[.,]\d{3})+\b",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"[(+\-−–~x×]*\d")
_SEQUEL = re.compile(r"v?\d{1,4}(?:\.\d+)*[a-z]?")
_NUMERAL = re.compile(rf"{_SEQUEL.pattern}|x?(?:i{{2,3}}|iv|vi{{0,3}}|ix)|xi?")
_ENDS_A_CLAUSE = re.compile(r"(?:[,:;?!)]|\w{4}\.)[’”'\"]?$")
_JOINERS = {"of", "the", "&"}
_ENGLISH_FORM = re.compile(r"\w{4,}(?:ly|ing|ed)|\w+n't|\w+'(?:re|ve|ll)")


@dataclass(frozen=True)
class _Phrases:
    figures: list[range]  # dates, prices, counts and scores
    titles: list[range]  # of games and teams that we know
    others: list[range]  # consoles and companies
    runs: list[range]  # of words that look like a name
    quoted: list[range]
    title_case: bool


@lru_cache(maxsize=256)
def break_costs(words: tuple[str, ...]) -> tuple[float, ...]:
    """How awkward it is to start a new line at each word."""
    found = _read(words)
    costs = [0.0, *(_plain_cost(*words[at - 1 : at + 1]) for at in range(1, len(words)))]
    known = [*found.figures, *found.titles, *found.others]
    heads = [_up_to_its_end(run, words) for run in found.runs]
    for run in (*found.runs, *heads):
        guessed = sum(not words[at][0].isdigit() and words[at][0].isupper() for at in run)
        sure = not found.title_case or guessed <= _LONGEST_GUESS
        for at in run[1:]:
            costs[at] = WHOLE if sure or words[at][0].isdigit() else 0.25
    for at in (at for phrase in found.quoted for at in phrase[1:]):
        costs[at] = WHOLE
    for phrase in known:
        for at in phrase[1:]:
            if not words[at - 1].endswith(":"):
                costs[at] = 2 * WHOLE
    return tuple(costs)


def key_words(words: tuple[str, ...], *, guess: bool = True) -> set[int]:
    """The subject's name and the first figure, but never most of the words.

    A headline tends to open with its subject. A slide's heading does not, so it gets no `guess`.
    """
    found = _read(words)
    if not guess:
        found = replace(found, runs=[run for run in found.runs if _is_sure(run, words, found)])
    subject = _subject(words, found)
    chosen: set[int] = set()
    for phrase in filter(None, (subject, *found.figures[:1])):
        if len(chosen) + len(phrase) <= max(len(words) * (0.67 if chosen else 0.8), 1):
            chosen.update(phrase)
    return chosen if len(chosen) < len(words) else set()


def figures_in(words: tuple[str, ...]) -> set[int]:
    """Every number of running text, except those that are part of a name."""
    found = _read(words)
    named = {at for name in (*found.titles, *found.others) for at in name}
    # "Damage 15" opens a line as often as "Starwake 2" does, and is no name.
    named |= {at for run in found.runs if run.start or len(run) > 2 for at in run}
    numbers = {at for at, word in enumerate(words) if _BARE_NUMBER.match(word)} - named
    return numbers | {at for figure in found.figures for at in figure}


def _is_sure(run: range, words: tuple[str, ...], found: _Phrases) -> bool:
    known = any(title.start in run for title in found.titles)
    shown_by_capitals = not found.title_case and run != range(1)
    return known or shown_by_capitals or _is_numbered(_up_to_its_end(run, words), words)


def _subject(words: tuple[str, ...], found: _Phrases) -> range | None:
    """A title that we know, else the likeliest name that is more than a console or a company."""
    others = {at for phrase in found.others for at in phrase}
    runs = [run for run in found.runs if not others.issuperset(run)]
    if found.titles:
        title = max(found.titles, key=lambda span: (-span.start, len(span)))
        return _in_full(title, words, found)
    if found.title_case:
        runs = [_up_to_its_end(run, words) for run in runs]
        runs = [run for run in runs if _stands_out(run, words)]
    # A lone word is the weakest sign, and any word takes a capital at the start.
    runs.sort(
        key=lambda run: (
            not _is_numbered(run, words),
            len(run) == 1,
            run == range(1) and not _is_odd(words[0]),
        )
    )
    numbered = [run for run in runs if _is_numbered(run, words)]
    subject = next(iter([*numbered, *found.quoted, *runs, *found.others]), None)
    return subject and _with_subtitle(subject, words, found)


def _stands_out(run: range, words: tuple[str, ...]) -> bool:
    """In Title Case, unknown words past the opening are more often rare English than a name."""
    if len(run) > _LONGEST_GUESS + 2:
        return False
    opens = words[: run.start] in ((), ("The",))
    foreign = len(run) > 1 and language_of(" ".join(words), usual="id") == "id"
    return opens or foreign or _is_numbered(run, words) or _is_odd(words[run.start])


def _in_full(title: range, words: tuple[str, ...], found: _Phrases) -> range:
    """In Title Case a title takes one more word with it, or two on the way to its number."""
    if quoted := next((span for span in found.quoted if title.start in span), None):
        return quoted
    run = next(run for run in found.runs if title.start in run)
    if found.title_case:
        rest = _up_to_its_end(range(title[-1], max(run.stop, title.stop)), words)
        whole = len(rest) <= 2 + _is_numbered(rest, words)
        run = range(title.start, rest.stop if whole else title.stop)
    return _with_subtitle(range(run.start, max(run.stop, title.stop)), words, found)


def _with_subtitle(name: range, words: tuple[str, ...], found: _Phrases) -> range:
    after = [span for span in (*found.titles, *found.runs) if span.start == name.stop]
    if not (after and words[name[-1]].endswith(":")):
        return name
    run = max(after, key=len)
    return range(name.start, (_up_to_its_end(run, words) if found.title_case else run).stop)


def _up_to_its_end(run: range, words: tuple[str, ...]) -> range:
    """A name's number or its "'s" is the last of it."""
    for at in run:
        if words[at].endswith(("'s", "’s")) or _is_numbered(range(run.start, at + 1), words):
            return range(run.start, at + 1)
    return run


def _is_numbered(run: range, words: tuple[str, ...]) -> bool:
    return len(run) > 1 and bool(_NUMERAL.fullmatch(_key(words[run[-1]])))


def _quoted(words: tuple[str, ...]) -> Iterator[range]:
    """Headlines put the names of works in single quotation marks."""
    for start, word in enumerate(words):
        if word[0] in "‘'" and not word[1:2].islower():
            for end in range(start, min(start + _LONGEST_GUESS + 1, len(words))):
                if re.search(r"\w[,.?!]?['’]s?[,.:?!]?$", words[end][end == start :]):
                    if not words[end].islower():
                        yield range(start, end + 1)
                    break


def _plain_cost(before: str, after: str) -> float:
    if after in ("-", "–", "—", "&", "|"):
        return 0.5
    if _ENDS_A_CLAUSE.search(before):
        return 0
    if after[0].isdigit() and before[0].isupper() and _key(before) not in FUNCTION_WORDS:
        return 0.6  # "Season 3"
    if before[-1].isdigit():
        return 0.25
    return 0.16 if before.lower() in ("a", "an", "the", "di", "ke") else 0.08


@lru_cache(maxsize=256)
def _read(words: tuple[str, ...]) -> _Phrases:
    text = " ".join(words).replace("’", "'").replace("–", "-")
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    keys = [_key(word) for word in words]

    def covering(start: int, end: int) -> range:
        inside = [at for at in range(len(words)) if starts[at] < end and start < starts[at + 1] - 1]
        return range(inside[0], inside[-1] + 1)

    spans = [(day.start, day.end) for day in find_days(text, "id")]
    dates = [_without_small_words(covering(*span), keys) for span in spans]
    figures = [*filter(None, dates), *(covering(*each.span()) for each in _FIGURE.finditer(text))]
    named = list(_capitalised_stretches(words, keys))
    titles = [span for span, name in named if name in _lexicon("titles", ",")]
    others = [span for span, name in named if is_company(name)]
    others += [covering(s.start, s.end) for s in find_systems(text) if not s.of(text).islower()]
    title_case = not any(
        word.islower() and len(key) > 3 and key.isalpha() and key not in FUNCTION_WORDS
        for word, key in zip(words, keys, strict=True)
    )
    known = {at for span in (*titles, *others) for at in span}
    counted = {at for span in figures for at in span} - known
    namelike = [
        at in known or (at not in counted and _looks_like_a_name(words, at, title_case))
        for at in range(len(words))
    ]
    runs = list(_runs(words, keys, namelike, counted))
    others.sort(key=lambda span: (span.start, -len(span)))
    figures.sort(key=lambda span: span.start)
    return _Phrases(figures, titles, others, runs, list(_quoted(words)), title_case)


def _without_small_words(span: range, keys: list[str]) -> range:
    small = span and keys[span.start] in FUNCTION_WORDS - MONTH_NUMBERS.keys()
    return _without_small_words(span[1:], keys) if small else span


def _capitalised_stretches(words: tuple[str, ...], keys: list[str]) -> Iterator[tuple[range, str]]:
    for start, word in enumerate(words):
        if word != word.lower():
            for end in range(start + 1, min(start + _LONGEST_TITLE, len(words)) + 1):
                if not words[end - 1].islower():
                    yield range(start, end), " ".join(keys[start:end])


def _looks_like_a_name(words: tuple[str, ...], at: int, title_case: bool) -> bool:
    if (word := words[at]) == word.lower():
        return False
    opens = at == 0 or words[at - 1][-1] in ":.?!"
    return not ((title_case or opens) and _is_everyday(_key(word)))


def _runs(
    words: tuple[str, ...], keys: list[str], namelike: list[bool], counted: set[int]
) -> Iterator[range]:
    """A name goes on through "of the", and takes its number and a leading "The" with it."""
    at = 0
    while at < len(words):
        end = at + 1
        if namelike[at]:
            # "How" or "Into" with a capital is no name alone, but opens one.
            joiners = FUNCTION_WORDS if keys[at] in FUNCTION_WORDS - {"i", "the"} else _JOINERS
            while end < len(words) and not _ends_a_name(words[end - 1]):
                ahead = end
                while ahead < len(words) - 1 and keys[ahead] in joiners and keys[end] != "the":
                    ahead += 1
                if namelike[ahead] and words[ahead][0] not in "(“‘\"'":
                    end = ahead + 1
                elif end not in counted and _SEQUEL.fullmatch(keys[end]):
                    if keys[end - 1].isdigit():  # a name has one number
                        break
                    end += 1
                else:
                    break
            yield range(at - 1 if at > 1 and words[at - 1] == "The" else at, end)
        at = end


def _ends_a_name(word: str) -> bool:
    owns = word.lower().endswith(("'s", "’s")) and (is_company(_key(word)) or word[-3].isdigit())
    return owns or word[-1] in '”"' or bool(_ENDS_A_CLAUSE.search(word))


def _is_odd(word: str) -> bool:
    """As "ONIC" and "PlayStation" are, and no everyday word is."""
    return bool(re.search(r"\w[A-Z]", word))


def _is_everyday(key: str) -> bool:
    everyday = _lexicon("headline_words", " ")
    stems = (key, *(key.removesuffix(ending) for ending in ("s", "d", "ed", "nya", "kan")))
    stems += (re.sub(r"(?<=[hosxz])es$", "", key),)
    stems += (key.removeprefix("di"), key.removeprefix("ber"), key.partition("-")[0])
    return (
        key in FUNCTION_WORDS
        or key.title() in (*WEEKDAYS["id"], *WEEKDAYS["en"])
        or not everyday.isdisjoint(stems)
        or is_indonesian(key)
        or bool(_ENGLISH_FORM.fullmatch(key))
    )


def _key(word: str) -> str:
    return fold(word).strip("\"'()[],.:;?!…").removesuffix("'s")


@cache
def _lexicon(name: str, separator: str) -> frozenset[str]:
    lines = (Path(__file__).with_name("lexicon") / f"{name}.txt").read_text("utf-8").splitlines()
    entries = (each for line in lines if line[:1] != "#" for each in line.split(separator))
    return frozenset(" ".join(map(_key, entry.split())) for entry in entries if entry.strip())

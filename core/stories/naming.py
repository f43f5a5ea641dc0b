"""Finds the names in a headline, even one that capitalises every word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import groupby, pairwise

from core.facts.names import is_common, is_company
from core.stories.aliases import spell_out
from core.stories.fitted import fitted
from core.stories.indonesian import is_everyday, spell_out_local
from core.stories.words import Words, is_title_case, rarity, stem, tokens

Name = tuple[str, ...]  # stems, in order

# A word this rare may be a name in a headline that names nothing else.
UNCOMMON = 4.5
LONGEST_COMPANY = 3  # words
_CLAUSE = re.compile(r"[:;,!?|()\[\]“”\"–—+/]|\s-\s|\.\s|\s['‘]|['’]\s")
_MAKERS = ("creator", "dev", "developer", "maker", "owner", "publisher", "studio")
_VERB = re.compile(r"..ed$|^(?:Delay|Cancel|Acquire|Unveil|Tease|Raise|Cut|Lay|Shut|Close|Sue)s$")
_LINKING = ("a", "of", "the")
# Much unrelated news names these. Each is listed under the maker that it stands for, if any.
_PLATFORMS = {
    "sony": "sony|playstation(?: plus| network| store| portal)?",
    "microsoft": "microsoft|xbox(?: series [xs](?: s)?| one)?|game pass",
    "nintendo": "nintendo(?! direct)|switch(?: online)?",
    "valve": "valve|steam(?: deck)?",
    "showcase": "state of play|nintendo direct|indie world|(?:the )?game awards|summer game fest"
    "|gamescom|opening night live|tokyo game show|tgs|(?:games? )?showcase|ces|gdc|blizzcon",
    "": "pc|mac|linux|windows|android|ios|vr|early access|e ?sports?|january|february|march|april"
    "|may|june|july|august|september|october|november|december|(?:mon|tues|wednes|thurs|fri|satur"
    "|sun)day|season|chapter|episode|edition|remake|remaster(?:ed)?|patch|version|beta|review|christmas"
    "|rp[0-9.]*|januari|februari|maret|mei|juni|juli|agustus|oktober|desember|senin|selasa|rabu"
    "|kamis|jumat|sabtu",
}
_BROAD = {maker: re.compile(names) for maker, names in _PLATFORMS.items()}


class _Word(Enum):
    NAME = auto()
    EITHER = auto()  # a name only beside one
    PLAIN = auto()


@dataclass(frozen=True)
class Named:
    own: tuple[Name, ...]  # games, teams, people and small studios, in the headline's order
    broad: frozenset[str]  # large companies, their platforms, and showcases
    words: tuple[str, ...]  # all that the report says, for looking up another's names
    stems: frozenset[str]
    beneath: frozenset[str]  # the stems of the text under the headline


def named_in(title: str, lede: str, game: str, words: Words) -> Named:
    if words.indonesian:
        title, lede = spell_out_local(title), spell_out_local(lede)
    heading, body = _clauses(title), _clauses(lede.removeprefix(title))
    cases = {
        stem(word): not word.islower()
        for clause in body
        if not is_title_case(clause) or len(clause) < 4
        for word in clause[1:]
    }
    every_word = is_title_case([word for clause in heading for word in clause])
    own: list[Name] = [_name(tokens(game))] if game else []
    broad: set[str] = set()
    guess: Name = ()
    for place, clause in enumerate(heading):
        rest, makers = _without_broad(clause)
        broad |= makers
        kinds = [
            _judge(word, cases, words.indonesian, proves=bool(at) and not every_word)
            for at, word in enumerate(rest)
        ]
        own += _runs(rest, kinds)
        if not place and not body:
            guess = _guessed(rest if every_word else rest[:1], words.indonesian)
    if broad:  # "Spider-Man developer Insomniac" is about Insomniac
        own = [name for name in own if name[-1:] not in _credited(heading)]
        guess = guess if len(guess) > 1 else ()
    said = [word for clause in (*heading, *body, tokens(game)) for word in clause]
    return Named(
        own=tuple(filter(None, own or [guess])),
        broad=frozenset(broad),
        words=tuple(word.casefold() for word in said),
        stems=frozenset([*map(stem, said), *words.slug, *_without_broad(said)[1]]),
        beneath=frozenset(stem(word) for clause in body for word in clause),
    )


def _clauses(text: str) -> list[list[str]]:
    return list(filter(None, map(tokens, _CLAUSE.split(spell_out(text)))))


def _credited(heading: list[list[str]]) -> set[Name]:
    """The last word of each name that only says who a company is."""
    pairs = (pair for clause in heading for pair in pairwise(clause))
    return {(stem(word),) for word, after in pairs if after.casefold() in _MAKERS}


def _name(words: list[str]) -> Name:
    return tuple(term for term in map(stem, filter(None, words)) if term[:1].isalpha())


def _without_broad(words: list[str]) -> tuple[list[str], set[str]]:
    """Blanks the companies, platforms and dates, and returns whose they were."""
    rest, makers = list(words), set()
    for length in range(LONGEST_COMPANY + 1, 0, -1):
        for start in range(len(words) - length + 1):
            part = rest[start : start + length]
            if not all(part) or part[0].islower():
                continue
            if (maker := _maker(" ".join(part))) is not None:
                rest[start : start + length] = [""] * length
                makers.add(maker)
    return rest, makers - {""}


def _maker(phrase: str) -> str | None:
    for maker, names in _BROAD.items():
        if names.fullmatch(phrase.casefold()):
            return maker
    return stem(phrase.split()[0]) if is_company(phrase) else None


@cache
def _vocabulary(part: str) -> frozenset[str]:
    return frozenset(fitted("lexicon")[part].split())


def _judge(word: str, cases: dict[str, bool], indonesian: bool, *, proves: bool) -> _Word:
    """`cases` tells how the text beneath writes a word. `proves`: its capital here is no habit."""
    if not word or word.islower() or not word[0].isalpha() or not (term := stem(word)):
        return _Word.PLAIN
    if is_common(word):
        return _Word.PLAIN
    if proves or cases.get(term):
        return _Word.NAME
    if term in cases or (indonesian and is_everyday(word)):
        return _Word.PLAIN
    if term in _vocabulary("either"):
        return _Word.EITHER
    return _Word.PLAIN if term in _vocabulary("plain") else _Word.NAME


def _runs(words: list[str], kinds: list[_Word]) -> Iterator[Name]:
    kinds = list(kinds)
    for place, pair in enumerate(pairwise(words)):
        capitalised = all(word[:1].isupper() for word in pair)
        if capitalised and "-".join(_name([*pair])) in _vocabulary("paired"):
            kinds[place : place + 2] = [_Word.NAME] * 2
    for place in range(1, len(words) - 1):
        linking = words[place].casefold() in _LINKING and kinds[place + 1] is not _Word.PLAIN
        # "Ghost of Tsushima" and "Lies of P" open with a plain word.
        opens = place == 1 and bool(words[0]) and words[0][0].isupper()
        if linking and opens:
            kinds[0] = _Word.EITHER if kinds[0] is _Word.PLAIN else kinds[0]
        if (linking and opens) or (words[place] == "s" and kinds[place + 1] is not _Word.PLAIN):
            kinds[place] = _Word.EITHER
    for plain, run in groupby(zip(words, kinds, strict=True), lambda each: each[1] is _Word.PLAIN):
        members = dict(run)
        name = _name(list(members))
        if not plain and (_Word.NAME in members.values() or len(name) > 1):
            yield name


def _guessed(words: list[str], indonesian: bool) -> Name:
    """A name made of plain words, such as "Paper Kites", where no text shows its capitals."""

    def unusual(word: str) -> bool:
        term = stem(word) if word[:1].isupper() and not is_common(word) else ""
        rare = term in _vocabulary("either") or rarity(term) >= UNCOMMON
        everyday = _VERB.search(word) or (indonesian and is_everyday(word))
        return bool(term) and rare and not everyday

    for found, run in groupby(enumerate(words), lambda each: unusual(each[1])):
        places, members = zip(*run, strict=True)
        if found and (len(members) > 1 or places[0] < 2):
            return _name(list(members))
    return ()

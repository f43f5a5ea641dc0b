"""Which game a story may be about. No price is better than the price of another game."""

import re

from core.facts.consoles import find_systems
from core.facts.names import is_common, is_company
from core.facts.words import bare, plain

_MARKS = re.compile("[™®©]")
_WORD = r"[A-Z0-9À-ÞŌŪ](?:[\w+']|[.,-](?=\w))*"
_LINK = r"(?: ?[:&] | - | (?:(?:of|the|in|to|for|at|and|from|a) ){0,2})"
# A title runs on through its subtitle and its number. "Hades and Bastion" may be one title or two.
_TITLE = re.compile(rf"(?<![\w'$-]){_WORD}(?:(?: ?[:&] | - | (?:of |the |of the )?){_WORD})*")
_LOOSE_TITLE = re.compile(rf"(?<![\w'$-]){_WORD}(?:{_LINK}{_WORD})*")
_ANOTHER_THING = re.compile(
    r"(?: s)?(?: (?:new|next|first|second|final|upcoming|free|paid|playable|original|tv|story))* "
    r"(?:\d+|[ivx]+|sequel|prequel|successor|spin ?off|remake|remaster\w*|reboot|dlc|expansion"
    r"|demo|playtest|beta|soundtrack|ost|edition|bundle|collection|mod|like|inspired"
    r"|show|series|season|adaptation|franchise|devs?|developers?|studio|publisher|creators?"
    r"|director|makers?|sekuel|ekspansi|serial) "
)
_BEFORE_ANOTHER_THING = re.compile(
    r" (?:next|upcoming|like|meets|sequel to|successor to|(?:dlc|expansion|demo|soundtrack) (?:for"
    r"|of)|(?:remake|remaster|makers?|creators?) of|sekuel|serial|dlc|demo|ekspansi|kreator)$"
)
_ON_SCREEN = re.compile(r"(?i)\b(?:movie|film|anime|tv|netflix|hbo|prime video|box office)\b")
_MAKER = re.compile(r"\b(?:Studios?|Games|Interactive|Entertainment|Steam)\b")


def unmarked(title: str) -> str:
    return " ".join(_MARKS.sub("", plain(title)).split())


def is_same_title(one: str, other: str) -> bool:
    """Letter case, accents, ™ and punctuation do not count. The plus of "N++" does."""
    keys = {(bare(unmarked(title)), title.count("+")) for title in (one, other)}
    return len(keys) == 1


def titles_in(headline: str, article: str) -> list[str]:
    """The headline's names, in its order. Title Case hides where one ends, so the article says."""
    headline, article = _MARKS.sub("", plain(headline)), _MARKS.sub("", plain(article))
    if _ON_SCREEN.search(headline):
        return []
    spelt = {
        found[0].removesuffix("'s")
        for pattern in (_TITLE, _LOOSE_TITLE)
        for found in pattern.finditer(article)
    }
    named = {bare(name): name for name in sorted(spelt) if bare(name) in bare(headline)}
    whole = [name for key, name in named.items() if sum(key in other for other in named) == 1]
    # Written small elsewhere, it is an ordinary word that only opened a sentence.
    spaced = " ".join(["", *re.findall(r"\w+", f"{headline} {article}"), ""])
    whole = [name for name in whole if f" {name.lower()} " not in spaced]
    return sorted(
        (name for name in whole if _may_be_a_game(name) and _stands_alone(name, headline, spelt)),
        key=lambda name: bare(headline).index(bare(name)),
    )


def is_part_of(title: str, longer: str, headline: str) -> bool:
    """Whether the headline names a `longer` title, of which this one is only a part."""
    longer = bare(unmarked(longer))
    return bare(title) != longer and bare(title) in longer and longer in bare(unmarked(headline))


def _may_be_a_game(name: str) -> bool:
    is_system = any(system.of(name) == name for system in find_systems(name))
    return not (is_common(name) or is_system or is_company(name) or _MAKER.search(name))


def _stands_alone(name: str, headline: str, spelt: set[str]) -> bool:
    before, _, after = bare(headline).partition(bare(name))
    if _ANOTHER_THING.match(f" {after}") or _BEFORE_ANOTHER_THING.search(before):
        return False
    words = r"\W+".join(map(re.escape, re.findall(r"\w+", name)))
    if re.search(rf"(?i:{words}) ?: [A-Z]", headline):  # a subtitle, for all we know
        return False
    beside = re.search(rf"(?:(\w+):? )?{words}(?:(?::| -)? (\w+))?", headline, re.IGNORECASE)
    neighbours = [
        word for word in (beside.groups() if beside else ()) if word and word[0].isupper()
    ]
    # In "Elden Ring Nightreign Gets a Boss", the article capitalises Nightreign and not "gets".
    return not any(
        bare(word) in bare(other) and not (is_common(word) or is_company(word))
        for word in neighbours
        for other in spelt
    )

"""Everything countable in one sentence, each character read only once."""

import re
from dataclasses import dataclass

from core.contracts.base import Language
from core.facts.amounts import Amount, find_amounts
from core.facts.clocks import Clock, find_clocks, with_days
from core.facts.consoles import System, find_systems
from core.facts.dates import Day, find_days
from core.facts.words import Mention, blank, plain

# Links, hashtags, handles and the "1/3" of a thread state nothing.
_NOT_PROSE = re.compile(
    r"https?://\S+|(?<!\w)(?:#(?!\d+\b)|@)\w+|^\(?\d/\d?\)?(?= |$)|\(?\b\d/\d\)?$"
)


@dataclass(frozen=True)
class Figures:
    systems: list[System]
    clocks: list[Clock]
    days: list[Day]
    amounts: list[Amount]
    rest: str  # the sentence with these blanked out


def prose(sentence: str) -> str:
    return blank(plain(sentence), (Mention(*m.span()) for m in _NOT_PROSE.finditer(sentence)))


def find_figures(text: str, language: Language) -> Figures:
    systems = find_systems(text)
    text = blank(text, systems)
    clocks = find_clocks(text)
    text = blank(text, clocks)
    days = find_days(text, language)
    text = blank(text, days)
    amounts = find_amounts(text)
    return Figures(systems, with_days(clocks, days), days, amounts, blank(text, amounts))

"""The font, what it can draw, and how a headline breaks into lines."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, combinations, islice, pairwise
from pathlib import Path
from typing import Literal

import regex
from PIL import ImageFont

from core.card.geometry import COLUMN
from core.messages import WartaError, msg

Weight = Literal["Bold", "Medium"]

HEADLINE_SIZES = range(96, 63, -4)
MAX_LINES = 3
_SIZES_TO_WEIGH = 3  # a step or two smaller often breaks the lines far better
_COST_OF_A_PIXEL = 0.015
# Far more than any line of the card holds, so that a pasted article is refused unmeasured.
_MAX_CHARACTERS = 200
# Letters such as "j" and "f" reach a little past their own width.
LINE_WIDTH = COLUMN - 8

# Decoration and invisible marks, which can go without changing what the words say.
_DISPENSABLE = regex.compile(
    r"[^0-9#*]\ufe0f|[\p{Emoji_Presentation}\p{Default_Ignorable_Code_Point}\p{Cc}\u20e3]"
)
_DAY_AND_MONTH = regex.compile(
    r"\d\d? (?:Jan|Feb|Mar|Apr|May|Mei|Jun|Jul|Aug|Agu|Sep|O[ck]t|Nov|De[cs])"
    r"(?:r?uar[iy]|ch|et|il|[eiy]|ust|stus|tember|ober|ember)?\b"
)
_LOOKALIKES = str.maketrans("‐‑‒―ʻʼ′″", "--–—‘’'\"")


@cache
def font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / f"BarlowSemiCondensed-{weight}.ttf"
    return ImageFont.truetype(path, size)


def _shape(character: str) -> bytes:
    return bytes(font("Bold", 24).getmask(character))


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    if unicodedata.combining(character):  # left over after composing, it would stack out of line
        return False
    return character.isascii() or _shape(character) != _shape("\U0010fffd")


def _nearest(character: str) -> str:
    """The numeral Ⅶ becomes VII, and a letter whose accent the font lacks goes without it."""
    if _in_font(character):
        return character
    parts = unicodedata.normalize("NFKD", character.translate(_LOOKALIKES))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if all(map(_in_font, plain)) else character


def lettered(text: str) -> str:
    """The text as the card spells it. Raises WartaError where the font would draw a box."""
    text = unicodedata.normalize("NFC", _DISPENSABLE.sub("", " ".join(text.split())))
    text = " ".join("".join(map(_nearest, text)).split())
    if missing := "".join(dict.fromkeys(c for c in text if not _in_font(c))):
        raise WartaError(
            msg(
                "The card's font cannot draw “{characters}”. Write that part in Latin letters.",
                characters=missing[:20],
            )
        )
    return text


def fits(line: str, face: ImageFont.FreeTypeFont, width: int) -> bool:
    return len(line) <= _MAX_CHARACTERS and face.getlength(line) <= width


@dataclass(frozen=True)
class Headline:
    lines: list[str]
    size: int

    @property
    def leading(self) -> int:
        return round(self.size * 1.1)


def set_headline(text: str) -> Headline:
    """Every word, large and well broken. Raises WartaError; never cuts."""
    if len(text) <= _MAX_CHARACTERS:
        words = lettered(text).split()
        if not words:
            raise WartaError(msg("The card needs a headline. Write one."))
        settings = (_break_lines(words, size) for size in HEADLINE_SIZES)
        if largest := list(islice(filter(None, settings), _SIZES_TO_WEIGH)):
            return min(largest, key=lambda setting: setting[0])[1]
    raise WartaError(
        msg(
            "The headline has {count} characters and does not fit the card's three lines. "
            "Shorten it to about 60.",
            count=len(text),
        )
    )


def _break_lines(words: list[str], size: int) -> tuple[float, Headline] | None:
    """The fewest lines, as even as they can be, and how awkward they look."""
    face = font("Bold", size)
    space = face.getlength(" ")
    starts = [0, *accumulate(face.getlength(word) + space for word in words)]

    def width(start: int, end: int) -> float:
        return starts[end] - starts[start] - space

    def awkwardness(spans: list[tuple[int, int]]) -> float:
        ragged = sum((1 - width(*span) / LINE_WIDTH) ** 2 for span in spans)
        return ragged + sum(_break_cost(words, end) for _, end in spans[:-1])

    for breaks in range(MAX_LINES):
        ways = (
            list(pairwise((0, *cuts, len(words))))
            for cuts in combinations(range(1, len(words)), breaks)
        )
        if fitting := [way for way in ways if all(width(*span) <= LINE_WIDTH for span in way)]:
            best = min(fitting, key=awkwardness)
            lines = [" ".join(words[start:end]) for start, end in best]
            if all(fits(line, face, COLUMN - 4) for line in lines):  # kerning can widen a space
                return awkwardness(best) - size * _COST_OF_A_PIXEL, Headline(lines, size)
    return None


def _break_cost(words: list[str], at: int) -> float:
    before, after = words[at - 1 : at + 1]
    if _DAY_AND_MONTH.match(f"{before} {after}"):
        return 0.5
    if _DAY_AND_MONTH.match(" ".join(words[at : at + 2])):
        return 0
    number_follows = after[0].isdigit() and (before[0].isupper() or before[0].isdigit())
    if before[-1] in ":?!" or (before[-1] in ",." and not number_follows):
        return -0.08
    # "Switch 2", "February 11, 2027" and "1,5 juta" belong together, and no line opens with a dash.
    if number_follows or after in ("-", "–", "—", "&"):
        return 0.35
    if before[-1].isdigit():
        return 0.1
    return 0.06 if before[0].isupper() and after[0].isupper() else 0

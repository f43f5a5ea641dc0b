"""How a card spells its words, and the size of its headline."""

import unicodedata

import regex

from core.card.lines import MAX_CHARACTERS, Text, set_text
from core.card.typeface import Face, font, has_letter
from core.messages import WartaError, msg

HEADLINE_SIZES = (*range(128, 96, -8), *range(96, 63, -4))
MAX_LINES = 3
_SHORT, _LARGE = 60, 72  # characters, and px

# Decoration and invisible marks, which can go without changing what the words say.
_DISPENSABLE = regex.compile(
    r"[^0-9#*]\ufe0f|[\p{Emoji_Presentation}\p{Default_Ignorable_Code_Point}\p{Cc}\u20e3]"
)
_LOOKALIKES = str.maketrans("‐‑‒―ʻʼ′″", "--–—‘’'\"")


def _in_font(character: str) -> bool:
    if unicodedata.combining(character):  # left over after composing, it would stack out of line
        return False
    return character.isascii() or has_letter(font("Bold", 24), character)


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


def fits(line: str, face: Face, width: int) -> bool:
    return len(line) <= MAX_CHARACTERS and face.width(line) <= width


def _in_built_in_font(headline: str, sizes: tuple[int, ...]) -> Text | None:
    """A short headline is set small only to keep a name whole."""
    faces = [Face("Bold", size) for size in sizes]
    if len(headline) <= _SHORT and sizes == HEADLINE_SIZES:
        large = set_text(headline, [face for face in faces if face.size >= _LARGE], MAX_LINES)
        if large and not large.breaks_a_name:
            return large
    return set_text(headline, faces, MAX_LINES)


def set_headline(
    text: str, own_font: bytes | None = None, sizes: tuple[int, ...] = HEADLINE_SIZES
) -> Text:
    """Every word, large and well broken. Raises WartaError; never cuts.

    The built-in font decides what fits, so that a change of font spoils no draft.
    """
    if len(text) <= MAX_CHARACTERS:
        if not (spelt := lettered(text)):
            raise WartaError(msg("The card needs a headline. Write one."))
        if built_in := _in_built_in_font(spelt, sizes):
            own = [Face("Bold", size, own_font) for size in sizes if own_font]
            return set_text(spelt, own, MAX_LINES, spare_lines=1) or built_in
    raise WartaError(
        msg(
            "The headline has {count} characters and does not fit the card's three lines. "
            "Shorten it to about 60.",
            count=len(text),
        )
    )

"""The built-in font, and the outlet's own, which borrows from it the letters that it lacks."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Literal

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

Weight = Literal["Bold", "Medium"]

CAP_HEIGHT = 0.7  # of the built-in font's size
_PROBE_SIZE = 100
_BOLD = 700
_NO_FONT_HAS = "\U0010fffd"


@dataclass(frozen=True)
class Face:
    weight: Weight
    size: int
    own: bytes | None = field(default=None, repr=False)

    @property
    def cap_height(self) -> int:
        return round(self.size * CAP_HEIGHT)

    def runs(self, text: str) -> list[tuple[str, FreeTypeFont]]:
        """The text in stretches that one font can draw."""
        return [("".join(run), each) for each, run in groupby(text, self._font_for)]

    def width(self, text: str) -> float:
        if self.own is None:
            return _built_in_width(self.weight, self.size, text)
        return sum(each.getlength(run) for run, each in self.runs(text))

    def _font_for(self, character: str) -> FreeTypeFont:
        if self.own and has_letter(own_font(self.own, _PROBE_SIZE), character):
            return own_font(self.own, self.size)
        return font(self.weight, self.size)


@cache
def font(weight: Weight, size: int) -> FreeTypeFont:
    path = Path(__file__).with_name("fonts") / f"BarlowSemiCondensed-{weight}.ttf"
    return ImageFont.truetype(path, size)


@lru_cache(maxsize=8192)
def _built_in_width(weight: Weight, size: int, text: str) -> float:
    return font(weight, size).getlength(text)


@lru_cache(maxsize=32)  # each holds a copy of the file
def own_font(file: bytes, size: int) -> FreeTypeFont:
    """Scaled so that its letters keep to the lines that are laid out for the built-in font."""
    probe = _opened(file, _PROBE_SIZE)
    capital = -probe.getbbox("H", anchor="ls")[1]
    _, top, _, bottom = probe.getbbox("Hbdfklgjpqy", anchor="ls")
    scale = min(CAP_HEIGHT / max(capital, 1), 0.8 / max(-top, 1), 0.24 / max(bottom, 1))
    return _opened(file, max(1, round(size * scale * _PROBE_SIZE)))


def _opened(file: bytes, size: int) -> FreeTypeFont:
    """A variable font opens at its default weight, often its thinnest, so it is made bold."""
    opened = ImageFont.truetype(BytesIO(file), size)
    with suppress(OSError):  # it has one weight only
        opened.set_variation_by_axes([_bold_on(axis) for axis in opened.get_variation_axes()])
    return opened


def _bold_on(axis: ImageFont.Axis) -> float:
    """FreeType keeps a value inside the axis's range."""
    return _BOLD if (axis["name"] or b"").lower() in (b"weight", b"wght") else axis["default"] or 0


@lru_cache(maxsize=512)
def has_letter(face: FreeTypeFont, character: str) -> bool:
    """A font draws a box, or nothing, for a letter that it lacks."""
    try:
        shape = bytes(face.getmask(character))
    except OSError:  # that letter's outline is damaged
        return False
    if character == " ":
        return not any(shape) and face.getlength(" ") > 0
    return any(shape) and shape != bytes(face.getmask(_NO_FONT_HAS))

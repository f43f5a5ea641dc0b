"""A card's words as one measured column, which any layout can place."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import groupby

from core.card.canvas import Canvas
from core.card.colours import Colour, Palette, fill_and_ink
from core.card.geometry import COLUMN, MARGIN, Box
from core.card.lines import Text
from core.card.typeface import Face

Piece = Callable[[Canvas, Palette, int], None]  # draws itself, given its top


@dataclass
class Column:
    height: int = 0
    centred: bool = False
    breaks_a_name: bool = False
    _pieces: list[tuple[int, Piece]] = field(default_factory=list)

    def add(self, piece: Piece, height: int, gap: int) -> None:
        top = self.height + (gap if self._pieces else 0)
        self._pieces.append((top, piece))
        self.height = top + height

    def add_text(self, text: Text, gap: int, keys: Collection[int] = (), indent: int = 0) -> None:
        def piece(canvas: Canvas, palette: Palette, top: int) -> None:
            box = Box(MARGIN + indent, top, MARGIN + COLUMN, top + text.height)
            write(canvas, text, box, palette, keys, align=0.5 if self.centred else 0)

        self.add(piece, text.height, gap)
        self.breaks_a_name |= text.breaks_a_name

    def draw(self, canvas: Canvas, palette: Palette, top: int) -> None:
        for offset, piece in self._pieces:
            piece(canvas, palette, top + offset)


def write(
    canvas: Canvas, text: Text, box: Box, palette: Palette, keys: Collection[int], align: float
) -> None:
    """In the middle of the box's height. `align` is 0 for left, 0.5 for centred and 1 for right."""
    face = text.face
    baseline = box.top + (box.height - text.height) // 2 + face.cap_height
    marks = palette.marked and face.weight == "Bold"
    for span, line in zip(text.spans, text.lines, strict=True):
        left = box.left + (box.width - face.width(line)) * align
        for is_key, places in groupby(span, keys.__contains__):
            run = " ".join(text.words[at] for at in places)
            ink = palette.accent if is_key else palette.ink
            if is_key and marks:
                ink = _mark(canvas, run, face, round(left), baseline, palette)
            canvas.write(run, face, ink, round(left), baseline)
            left += face.width(run) + face.width(" ")
        baseline += text.leading


def _mark(canvas: Canvas, run: str, face: Face, left: int, baseline: int, on: Palette) -> Colour:
    """Lays a plate for the words, and returns the ink for them."""
    highest = min(font.getbbox(part, anchor="ls")[1] for part, font in face.runs(run))
    above = max(round(face.size * 0.84), 4 - round(highest))  # an accented capital needs more
    below, beside = round(face.size * 0.23), round(face.size * 0.09)
    right = left + round(face.width(run))
    box = Box(left - beside, baseline - above, right + beside, baseline + below)
    fill, ink = fill_and_ink(on.plate)
    canvas.fill(box, fill, radius=6)
    return ink

"""The three layouts."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from core.card.art import cover, extend, show_whole
from core.card.blocks import (
    FOOTER,
    MASTHEAD,
    TAG_HEIGHT,
    draw_footer,
    draw_masthead,
    draw_story,
    story_height,
)
from core.card.brand import Brand
from core.card.canvas import Canvas
from core.card.colours import INK, PAPER, WHITE, Colour, contrast, fill_and_ink, mix, shade_of
from core.card.geometry import CARD, GRID_TRIM, HEIGHT, MARGIN, WIDTH, Box
from core.card.mosaic import lay_mosaic
from core.card.wording import Wording
from core.contracts.images import CardSpec, Layout

_INSET = GRID_TRIM + 11  # whole art stays whole in the profile grid too
_BELOW_MASTHEAD = MASTHEAD.bottom + 40
_ABOVE_FOOTER = 62


@dataclass(frozen=True)
class Material:
    spec: CardSpec
    brand: Brand
    wording: Wording
    art: Image.Image | None

    @property
    def shade(self) -> Colour:
        return shade_of(self.brand.base)


def classic(canvas: Canvas, card: Material) -> None:
    """Art over the whole card, and the headline on a gradient at its foot."""
    top = FOOTER.top - _ABOVE_FOOTER - story_height(card.wording)
    ink, covered = _draw_stage(canvas, card, CARD, _frame(_BELOW_MASTHEAD, top - 40))
    if card.art:
        text = Box(MARGIN, top + TAG_HEIGHT, WIDTH - MARGIN, FOOTER.bottom)
        canvas.darken(card.shade, behind=text, fade=380 if covered else 90, least=0.7 * covered)
        _shade_masthead(canvas, card, covered)
    draw_masthead(canvas, card.brand, card.wording, ink)
    draw_story(canvas, card.wording, top, ink, card.brand.accent)
    draw_footer(canvas, card.wording, ink)


def panel(canvas: Canvas, card: Material) -> None:
    """Art above, and the headline in dark type on a sheet of paper below."""
    top = FOOTER.top - _ABOVE_FOOTER - story_height(card.wording) - 10
    edge = top + TAG_HEIGHT // 2
    stage = Box(0, 0, WIDTH, edge)
    ink, covered = _draw_stage(canvas, card, stage, _frame(_BELOW_MASTHEAD, top - 32))
    if card.art:
        _shade_masthead(canvas, card, covered)
    canvas.fill(Box(0, edge, WIDTH, HEIGHT), PAPER)
    canvas.fill(Box(0, edge - 4, WIDTH, edge + 4), fill_and_ink(card.brand.accent)[0])
    rule = FOOTER.top - 18
    canvas.fill(Box(MARGIN, rule, WIDTH - MARGIN, rule + 2), mix(PAPER, INK, 0.16))
    draw_masthead(canvas, card.brand, card.wording, ink)
    draw_story(canvas, card.wording, top, INK, card.brand.accent)
    draw_footer(canvas, card.wording, mix(PAPER, INK, 0.78))


def poster(canvas: Canvas, card: Material) -> None:
    """The headline first, centred on the accent colour, and the art beneath it."""
    top = _BELOW_MASTHEAD + 4
    edge = top + story_height(card.wording) + 62
    stage = Box(0, edge, WIDTH, HEIGHT)
    foot_ink, covered = _draw_stage(canvas, card, stage, _frame(edge + 36, FOOTER.top - 26))
    if card.art:
        canvas.darken(card.shade, behind=FOOTER, fade=200 if covered else 18, least=0.6 * covered)
    field, ink = fill_and_ink(card.brand.accent)
    canvas.fill(Box(0, 0, WIDTH, edge), field)
    middle = WIDTH // 2
    canvas.polygon([(middle - 30, edge - 1), (middle + 30, edge - 1), (middle, edge + 24)], field)
    tag = card.shade if contrast(card.shade, field) > 2 else PAPER
    draw_masthead(canvas, card.brand, card.wording, ink)
    draw_story(canvas, card.wording, top, ink, tag, centred=True)
    draw_footer(canvas, card.wording, foot_ink)


LAYOUTS: dict[Layout, Callable[[Canvas, Material], None]] = {
    "classic": classic,
    "panel": panel,
    "poster": poster,
}


def _frame(top: int, bottom: int) -> Box:
    return Box(_INSET, top, WIDTH - _INSET, bottom)


def _draw_stage(canvas: Canvas, card: Material, stage: Box, frame: Box) -> tuple[Colour, bool]:
    """Returns the ink for words on the stage, and whether the art covers all of it."""
    spec = card.spec
    if card.art is None:
        ground, ink = fill_and_ink(card.brand.base)
        canvas.fill(stage, ground)
        lay_mosaic(canvas, frame, ground, card.brand.accent, seed=spec.headline)
        return ink, False
    if spec.crop:
        cover(canvas, card.art, stage, (spec.focal_x, spec.focal_y))
        return WHITE, True
    extend(canvas, card.art, stage, card.shade)
    show_whole(canvas, card.art, frame)
    return WHITE, False


def _shade_masthead(canvas: Canvas, card: Material, covered: bool) -> None:
    canvas.darken(card.shade, behind=MASTHEAD, fade=240 if covered else 32, least=0)

"""The three layouts. Each places a column of words beside a stage, which holds the art."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from core.card import blocks
from core.card.art import bleed, cover, fitted
from core.card.brand import Brand
from core.card.canvas import Canvas, ramp
from core.card.colours import (
    CONTRAST,
    INK,
    PAPER,
    WHITE,
    Colour,
    Palette,
    contrast,
    fill_and_ink,
    legible,
    mix,
    shade_of,
)
from core.card.column import Column
from core.card.geometry import WIDTH, Box, Sheet
from core.card.mosaic import lay_mosaic
from core.card.wording import Wording
from core.contracts.images import CardSpec, Layout

_ABOVE_FOOTER, _BELOW_TAGS = 58, 36
_LEAST_FOR_WHOLE_ART = 540  # in a lower stage it would be a stamp under the logo


@dataclass(frozen=True)
class Material:
    spec: CardSpec
    brand: Brand
    sheet: Sheet
    wording: Wording
    column: Column
    art: Image.Image | None

    @property
    def shade(self) -> Colour:
        return shade_of(self.brand.base)

    @property
    def masthead(self) -> Box:
        return blocks.masthead_on(self.sheet)

    @property
    def footer(self) -> Box:
        return blocks.footer_on(self.sheet, self.wording)

    @property
    def tags_height(self) -> int:
        tagged = self.wording.category or self.wording.badge
        return blocks.TAG_HEIGHT + _BELOW_TAGS if tagged else 0

    @property
    def top_of_column_at_foot(self) -> int:
        return self.footer.top - _ABOVE_FOOTER - self.column.height


def classic(canvas: Canvas, card: Material) -> None:
    """Art from the top edge, fading into the dark ground of the words."""
    # Legible on a ground a little lighter than the shade, so that cropped art can show through.
    accent = legible(card.brand.accent, mix(card.shade, WHITE, 0.02))
    palette = Palette(card.shade, WHITE, accent, card.brand.accent)
    top, whole = card.top_of_column_at_foot, card.sheet.whole
    if card.art and card.spec.crop:
        _draw_stage(canvas, card, whole, 0)
        words = card.sheet.safe._replace(top=top - 16)
        canvas.darken(card.shade, accent, behind=words, fade=min(380, top - 24), least=0.7)
    else:
        stage = whole._replace(bottom=top - 24)
        canvas.fill(whole, card.shade)
        shown = _draw_stage(canvas, card, stage, above=stage.height)
        fade = shown.height // 4 + 1 if card.art else min(stage.height, 420)
        canvas.veil(card.shade, ramp(fade), stage.bottom - fade)
    _draw_masthead_on_stage(canvas, card)
    _draw_words(canvas, card, palette, top)
    blocks.draw_footer(canvas, card.footer, card.wording, palette.soft)


def panel(canvas: Canvas, card: Material) -> None:
    """Art above, and the words in dark type on a sheet of paper below."""
    accent = card.brand.accent
    # Yellow, darkened until it can be read on paper, is mud. So a light accent marks the words.
    light = fill_and_ink(accent)[1] == INK
    palette = Palette(PAPER, INK, legible(accent, PAPER), accent, marked=light)
    top, whole = card.top_of_column_at_foot - 6, card.sheet.whole
    edge = top - _BELOW_TAGS - blocks.TAG_HEIGHT // 2
    _draw_stage(canvas, card, whole._replace(bottom=edge), above=edge)
    _draw_masthead_on_stage(canvas, card)
    canvas.fill(whole._replace(top=edge), PAPER)
    canvas.fill(Box(0, edge - 4, WIDTH, edge + 4), fill_and_ink(card.brand.accent)[0])
    rule = card.footer._replace(top=card.footer.top - 16, bottom=card.footer.top - 14)
    canvas.fill(rule, mix(PAPER, INK, 0.16))
    _draw_words(canvas, card, palette, top)
    blocks.draw_footer(canvas, card.footer, card.wording, palette.soft)


def poster(canvas: Canvas, card: Material) -> None:
    """The words first, on the accent colour, and the art beneath them."""
    field, ink = fill_and_ink(card.brand.accent)
    plate = card.shade if contrast(card.shade, field) > 2 else PAPER
    palette = Palette(field, ink, ink, plate, marked=True)
    top = card.masthead.bottom + 44 + max(card.tags_height, 20)
    edge, whole = top + card.column.height + 56, card.sheet.whole
    _draw_stage(canvas, card, whole._replace(top=edge), above=0)
    foot_ink = _ink_on_stage(canvas, card, card.footer)
    canvas.fill(whole._replace(bottom=edge), field)
    middle = WIDTH // 2
    canvas.polygon([(middle - 30, edge - 1), (middle + 30, edge - 1), (middle, edge + 24)], field)
    blocks.draw_masthead(canvas, card.masthead, card.brand, card.wording, ink)
    _draw_words(canvas, card, palette, top)
    blocks.draw_footer(canvas, card.footer, card.wording, foot_ink)


LAYOUTS: dict[Layout, Callable[[Canvas, Material], None]] = {
    "classic": classic,
    "panel": panel,
    "poster": poster,
}


def _draw_stage(canvas: Canvas, card: Material, stage: Box, above: int) -> Box:
    """Fills the stage, and returns where the art itself is."""
    spec = card.spec
    if card.art is None:
        seed, muted = spec.headline + spec.body, spec.kind != "cover"
        lay_mosaic(canvas, stage, card.shade, card.brand.accent, seed, muted=muted)
    elif spec.crop or (spec.kind != "cover" and stage.height < _LEAST_FOR_WHOLE_ART):
        cover(canvas, card.art, stage, (spec.focal_x, spec.focal_y))
    else:
        place = fitted(card.art, stage, above)
        bleed(canvas, card.art, place, stage)
        return place
    return stage


def _ink_on_stage(canvas: Canvas, card: Material, box: Box) -> Colour:
    """Dark on art that is light all over the box. Other art is shaded for white."""
    if contrast(canvas.extremes(box)[0], INK) >= 2 * CONTRAST:
        return INK
    canvas.darken(card.shade, WHITE, behind=box, fade=150, least=0 if card.art else 0.86)
    return WHITE


def _draw_masthead_on_stage(canvas: Canvas, card: Material) -> None:
    ink = _ink_on_stage(canvas, card, card.masthead)
    blocks.draw_masthead(canvas, card.masthead, card.brand, card.wording, ink)


def _draw_words(canvas: Canvas, card: Material, palette: Palette, top: int) -> None:
    blocks.draw_tags(canvas, card.wording, top - card.tags_height, palette, card.column.centred)
    card.column.draw(canvas, palette, top)

"""A picture alone, unbranded: a finished poster goes out as its maker made it."""

from PIL import Image

from core.card import blocks
from core.card.art import bleed, cover, fitted
from core.card.canvas import Canvas
from core.card.colours import INK, PAPER
from core.card.geometry import CARD, Sheet
from core.card.wording import CREDIT_FACE, Wording
from core.contracts.images import CardSpec

_SAME_SHAPE = 4  # px that rounding a picture's size may leave


def draw_picture(
    canvas: Canvas, spec: CardSpec, art: Image.Image, sheet: Sheet, wording: Wording
) -> None:
    whole, safe = sheet
    place = fitted(art, whole)
    if max(place.left, place.top) <= _SAME_SHAPE or (spec.crop and whole == CARD):
        cover(canvas, art, whole, (spec.focal_x, spec.focal_y))
    else:
        # A Story's own controls would hide words at the picture's top and foot.
        room = whole if whole == CARD else whole._replace(top=safe.top, bottom=safe.bottom)
        if spec.crop:
            cover(canvas, art, CARD, (spec.focal_x, spec.focal_y))
            art = canvas.ground.crop(CARD)
        bleed(canvas, art, fitted(art, room), whole, melt=False)
    if wording.credit:
        top = safe.bottom - blocks.TAG_HEIGHT
        blocks.draw_tag(canvas, wording.credit, INK, safe.left - 20, top, face=CREDIT_FACE)
    if wording.ai_label:
        left = safe.right - blocks.tag_width(wording.ai_label)
        blocks.draw_tag(canvas, wording.ai_label, PAPER, left, safe.top)

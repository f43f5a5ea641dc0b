"""What a card shows in place of art: tiles of controller shapes in the brand's colours."""

from functools import cache
from math import ceil
from random import Random

from PIL import Image, ImageDraw

from core.card.canvas import Canvas
from core.card.colours import INK, PAPER, Colour, contrast, mix
from core.card.geometry import WIDTH, Box

_ACROSS = 5
_TILE = WIDTH // _ACROSS
_SHAPES = ("pad", "buttons", "play", "ring", "quarter", "arcs", "bars", "steps", "dots", "half")
_TURNING = ("quarter", "arcs", "steps", "half")


def lay_mosaic(
    canvas: Canvas, stage: Box, ground: Colour, accent: Colour, seed: str, *, muted: bool
) -> None:
    """The same seed gives the same tiles. A `muted` one leaves the eye to a slide's words."""
    chance = Random(seed)
    bright = max(PAPER, INK, key=lambda colour: contrast(colour, ground))
    quiet, soft = mix(ground, bright, 0.07), mix(ground, bright, 0.16)
    tint = mix(ground, accent, 0.35)
    loud = [(accent, quiet), (accent, bright), (quiet, accent), (bright, accent), (tint, accent)]
    calm = [(quiet, soft), (soft, quiet), (quiet, bright), (quiet, tint)]
    if muted:
        loud = [(quiet, accent), (tint, quiet), (ground, tint), (tint, accent), (ground, soft)]
        calm = [(quiet, soft), (soft, quiet), (ground, quiet), (quiet, tint)]
    rows = ceil(stage.height / _TILE)
    shapes, louds, calms = (
        iter(chance.sample(_SHAPES, len(_SHAPES)) * rows),
        iter(chance.sample(loud, len(loud)) * rows),
        iter(chance.sample(calm, len(calm)) * rows),
    )
    tiles = Image.new("RGB", stage.size)
    for row in range(rows):
        for column in range(_ACROSS):
            back, fore = next(calms if (row + column) % 2 else louds)
            tile = Box(column * _TILE, row * _TILE, (column + 1) * _TILE, (row + 1) * _TILE)
            shape = next(shapes)
            turn = 90 * chance.randrange(4) if shape in _TURNING else 0
            tiles.paste(back, tile)
            tiles.paste(fore, tile, _mask(shape).rotate(turn))
    canvas.ground.paste(tiles, stage)


@cache
def _mask(shape: str) -> Image.Image:
    """Drawn on a square of 720, then reduced for smooth edges."""
    mask = Image.new("L", (720, 720))
    pen = ImageDraw.Draw(mask)
    match shape:
        case "pad":
            pen.rounded_rectangle((120, 280, 600, 440), 28, 255)
            pen.rounded_rectangle((280, 120, 440, 600), 28, 255)
        case "buttons":
            for centre in ((360, 195), (195, 360), (525, 360), (360, 525)):
                pen.circle(centre, 88, 255)
        case "play":
            pen.polygon([(215, 150), (580, 360), (215, 570)], 255)
        case "ring":
            pen.circle((360, 360), 240, outline=255, width=90)
        case "quarter":
            pen.circle((0, 0), 720, 255)
        case "arcs":
            for radius in (720, 480, 240):
                pen.circle((0, 0), radius, outline=255, width=120)
        case "bars":
            for start in range(0, 1440, 360):
                pen.polygon([(start, 0), (start + 180, 0), (0, start + 180), (0, start)], 255)
        case "steps":
            for step in range(0, 720, 180):
                pen.rectangle((step, 540 - step, 720, 720), 255)
        case "dots":
            for x in (180, 360, 540):
                for y in (180, 360, 540):
                    pen.circle((x, y), 50, 255)
        case "half":
            pen.circle((360, 0), 360, 255)
            pen.pieslice((0, 0, 720, 720), 0, 180, 255)
    return mask.resize((_TILE, _TILE), Image.Resampling.BOX)

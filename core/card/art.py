"""Ways to place art on the card. None of them stretches it."""

from PIL import Image, ImageEnhance, ImageFilter

from core.card.canvas import Canvas, rounded
from core.card.colours import WHITE, Colour
from core.card.geometry import COLUMN, Box

MAX_ENLARGEMENT = 3  # beyond it, small art turns to mush
_BLUR_REDUCTION = 20
_CORNER = 14
_NEAR = 56


def cover(canvas: Canvas, art: Image.Image, box: Box, focus: tuple[float, float]) -> None:
    """Fills the box, keeping the focal point as near its middle as the art allows."""
    window = _window(art, box, focus)
    canvas.ground.paste(art.resize(box.size, Image.Resampling.BICUBIC, window), box)


def extend(canvas: Canvas, art: Image.Image, box: Box, shade: Colour) -> None:
    """Fills the box with a dim blur of the art."""
    size = box.width // _BLUR_REDUCTION, box.height // _BLUR_REDUCTION
    small = art.resize(size, Image.Resampling.BOX, _window(art, box, (0.5, 0.5)))
    blur = small.filter(ImageFilter.GaussianBlur(3))
    # Light art is dimmed further, or its extension would be a flat grey.
    lightness = blur.convert("L").resize((1, 1), Image.Resampling.BOX).tobytes()[0] / 255
    vivid = ImageEnhance.Color(blur).enhance(1.5)
    dim = Image.blend(vivid, Image.new("RGB", size, shade), 0.3 + 0.58 * lightness)
    canvas.ground.paste(dim.resize(box.size, Image.Resampling.BILINEAR), box)


def show_whole(canvas: Canvas, art: Image.Image, frame: Box) -> None:
    scale = min(frame.width / art.width, frame.height / art.height, MAX_ENLARGEMENT)
    if COLUMN < art.width * scale < COLUMN + _NEAR:  # a near miss of the text's edges looks wrong
        scale = COLUMN / art.width
    width, height = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    left, top = frame.left + (frame.width - width) // 2, frame.top + (frame.height - height) // 2
    picture = art.resize((width, height), Image.Resampling.BICUBIC)
    # A faint rim, or dark art would have no edge against its own blur.
    rim = rounded((width + 4, height + 4), _CORNER + 2).point(lambda level: level // 7)
    canvas.ground.paste(WHITE, (left - 2, top - 2), rim)
    canvas.ground.paste(picture, (left, top), rounded(picture.size, _CORNER))


def _window(
    art: Image.Image, box: Box, focus: tuple[float, float]
) -> tuple[float, float, float, float]:
    scale = max(box.width / art.width, box.height / art.height)
    width, height = min(box.width / scale, art.width), min(box.height / scale, art.height)
    left = min(max(focus[0] * art.width - width / 2, 0), art.width - width)
    top = min(max(focus[1] * art.height - height / 2, 0), art.height - height)
    return left, top, min(left + width, art.width), min(top + height, art.height)

"""Ways to place art on the card. None of them stretches it."""

import numpy as np
from PIL import Image, ImageFilter

from core.card.canvas import Canvas, ramp
from core.card.geometry import Box

_BLUR_REDUCTION = 20
_FEATHER = 48


def cover(canvas: Canvas, art: Image.Image, box: Box, focus: tuple[float, float]) -> None:
    """Fills the box, keeping the focal point as near its middle as the art allows."""
    window = _window(art, box, focus)
    canvas.ground.paste(art.resize(box.size, Image.Resampling.BICUBIC, window), box)


def fitted(art: Image.Image, room: Box, above: int | None = None) -> Box:
    """Where the whole art goes at its largest, with at most `above` px over it, or else centred."""
    scale = min(room.width / art.width, room.height / art.height)
    width, height = max(1, round(art.width * scale)), max(1, round(art.height * scale))
    slack = room.height - height
    left = room.left + (room.width - width) // 2
    top = room.top + (slack // 2 if above is None else min(above, slack))
    return Box(left, top, left + width, top + height)


def bleed(canvas: Canvas, art: Image.Image, place: Box, stage: Box, *, melt: bool = True) -> None:
    """Shows the whole art, and carries the colours of its edges on to the edges of the stage."""
    picture = art.resize(place.size, Image.Resampling.BICUBIC)
    above, below = place.top - stage.top, stage.bottom - place.bottom
    before, after = place.left - stage.left, stage.right - place.right
    if place != stage:
        small = np.asarray(picture.reduce(_BLUR_REDUCTION))
        gaps = np.array([(above, below), (before, after), (0, 0)]) / _BLUR_REDUCTION
        carried = Image.fromarray(np.pad(small, gaps.round().astype(int), mode="edge"))
        blur = carried.filter(ImageFilter.GaussianBlur(4))
        canvas.ground.paste(blur.resize(stage.size, Image.Resampling.BILINEAR), stage)
    mask = None
    if melt:
        rows, columns = _edges(place.height, above, below), _edges(place.width, before, after)
        mask = Image.fromarray(np.minimum.outer(rows, columns))
    canvas.ground.paste(picture, place, mask)


def _edges(length: int, gap_before: int, gap_after: int) -> np.ndarray:
    """Opacity along one side: the art melts only where there is something to melt into."""
    first, last = (ramp(min(gap, _FEATHER, length // 8)) for gap in (gap_before, gap_after))
    levels = [*first, *[1] * (length - len(first) - len(last)), *reversed(last)]
    return np.array([255 * level for level in levels], np.uint8)


def _window(
    art: Image.Image, box: Box, focus: tuple[float, float]
) -> tuple[float, float, float, float]:
    scale = max(box.width / art.width, box.height / art.height)
    width, height = min(box.width / scale, art.width), min(box.height / scale, art.height)
    left = min(max(focus[0] * art.width - width / 2, 0), art.width - width)
    top = min(max(focus[1] * art.height - height / 2, 0), art.height - height)
    return left, top, min(left + width, art.width), min(top + height, art.height)

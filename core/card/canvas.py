"""A card being drawn: the ground first, then the words and logo that go on top."""

from dataclasses import dataclass, field
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from core.card.colours import Colour, share_needed
from core.card.geometry import Box
from core.card.typeface import Face

_SMOOTHING = 4  # Pillow draws shapes with hard edges, so they are drawn large and reduced


@dataclass(frozen=True)
class Words:
    text: str
    face: ImageFont.FreeTypeFont
    ink: Colour
    x: int
    baseline: int

    @property
    def box(self) -> Box:
        left, top, right, bottom = map(int, self.face.getbbox(self.text, anchor="ls"))
        return Box(self.x + left, self.baseline + top, self.x + right, self.baseline + bottom)


@dataclass
class Canvas:
    ground: Image.Image
    words: list[Words] = field(default_factory=list)
    logo: tuple[Image.Image, Box] | None = None

    def write(self, text: str, face: Face, ink: Colour, x: int, baseline: int) -> None:
        runs = face.runs(text)
        left: float = x - min(0, runs[0][1].getbbox(text[0], anchor="ls")[0])
        for run, font in runs:
            self.words.append(Words(run, font, ink, round(left), baseline))
            left += font.getlength(run)

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        self.ground.paste(colour, box, rounded(box.size, radius) if radius else None)

    def polygon(self, points: list[tuple[int, int]], colour: Colour) -> None:
        xs, ys = zip(*points, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        mask = Image.new("L", (box.width * _SMOOTHING, box.height * _SMOOTHING))
        large = [((x - box.left) * _SMOOTHING, (y - box.top) * _SMOOTHING) for x, y in points]
        ImageDraw.Draw(mask).polygon(large, fill=255)
        self.ground.paste(colour, box, mask.reduce(_SMOOTHING))

    def extremes(self, box: Box) -> tuple[Colour, Colour]:
        """Colours at least as dark, and as bright, as any pixel in or near the box."""
        bands = self.ground.crop(box.grown(8)).split()
        darkest, brightest = zip(*(band.getextrema() for band in bands), strict=True)
        return darkest, brightest

    def darken(self, shade: Colour, ink: Colour, *, behind: Box, fade: int, least: float) -> None:
        """A gradient from the nearer edge, deep enough for the ink on every pixel `behind`."""
        depth = max(least, share_needed(self.extremes(behind)[1], shade, ink))
        height = self.ground.height
        from_top = behind.bottom < height // 2
        held = behind.bottom + 8 if from_top else height - behind.top + 8
        # From the edge inwards: deepest at the edge, `depth` where the text ends, then easing out.
        edge = depth + (1 - depth) * (0.2 if from_top else 0.85)
        levels = [edge + (depth - edge) * (row / held) ** 2 for row in range(held)]
        levels += [depth * level for level in reversed(ramp(fade))]
        if from_top:
            self.veil(shade, levels, 0)
        else:
            self.veil(shade, levels[::-1], height - len(levels))

    def veil(self, colour: Colour, levels: list[float], top: int) -> None:
        """Covers each row from `top` down by its level, from 0 to 1."""
        strip = Image.frombytes("L", (1, len(levels)), bytes(round(255 * x) for x in levels))
        mask = strip.resize((self.ground.width, len(levels)), Image.Resampling.NEAREST)
        self.ground.paste(colour, (0, top), mask)

    def finished(self) -> Image.Image:
        card = self.ground.copy()
        if self.logo:
            logo, box = self.logo
            card.paste(logo, box, logo)
        pen = ImageDraw.Draw(card)
        for words in self.words:
            pen.text((words.x, words.baseline), words.text, words.ink, words.face, anchor="ls")
        return card


def ramp(length: int) -> list[float]:
    """From 0 to 1, easing in and out."""
    shares = (step / length for step in range(length))
    return [share * share * (3 - 2 * share) for share in shares]


def rounded(size: tuple[int, int], radius: int) -> Image.Image:
    """A mask with round corners."""
    width, height = size
    radius = min(radius, width // 2, height // 2)
    mask = Image.new("L", size, 255)
    for across, x in enumerate((0, width - radius)):
        for down, y in enumerate((0, height - radius)):
            left, top = across * radius, down * radius
            mask.paste(_disc(radius).crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@cache
def _disc(radius: int) -> Image.Image:
    side = 2 * max(radius, 1) * _SMOOTHING
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), fill=255)
    return disc.reduce(_SMOOTHING)

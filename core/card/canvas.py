"""A card being drawn: the ground first, then the words and logo that go on top."""

from dataclasses import dataclass, field
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from core.card.colours import WHITE, Colour, share_needed
from core.card.geometry import HEIGHT, WIDTH, Box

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

    def write(
        self, text: str, face: ImageFont.FreeTypeFont, ink: Colour, x: int, baseline: int
    ) -> None:
        overhang = min(0, int(face.getbbox(text, anchor="ls")[0]))
        self.words.append(Words(text, face, ink, x - overhang, baseline))

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        self.ground.paste(colour, box, rounded(box.size, radius) if radius else None)

    def polygon(self, points: list[tuple[int, int]], colour: Colour) -> None:
        xs, ys = zip(*points, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        mask = Image.new("L", (box.width * _SMOOTHING, box.height * _SMOOTHING))
        large = [((x - box.left) * _SMOOTHING, (y - box.top) * _SMOOTHING) for x, y in points]
        ImageDraw.Draw(mask).polygon(large, fill=255)
        self.ground.paste(colour, box, mask.reduce(_SMOOTHING))

    def darken(self, shade: Colour, *, behind: Box, fade: int, least: float) -> None:
        """A gradient from the nearer edge, deep enough for white text on every pixel `behind`."""
        bands = self.ground.crop(behind.grown(8)).split()
        red, green, blue = (int(band.getextrema()[1]) for band in bands)  # type: ignore[arg-type]
        depth = max(least, share_needed((red, green, blue), shade, WHITE))
        from_top = behind.top < HEIGHT // 2
        held = behind.bottom + 8 if from_top else HEIGHT - behind.top + 8
        # From the edge inwards: deepest at the edge, `depth` where the text ends, then easing out.
        edge = depth + (1 - depth) * (0.2 if from_top else 0.85)
        levels = [edge + (depth - edge) * (row / held) ** 2 for row in range(held)]
        levels += [depth * _ease(1 - row / fade) for row in range(fade)]
        if not from_top:
            levels.reverse()
        strip = Image.frombytes("L", (1, len(levels)), bytes(round(255 * x) for x in levels))
        mask = strip.resize((WIDTH, len(levels)), Image.Resampling.NEAREST)
        self.ground.paste(shade, (0, 0 if from_top else HEIGHT - len(levels)), mask)

    def finished(self) -> Image.Image:
        card = self.ground.copy()
        if self.logo:
            logo, box = self.logo
            card.paste(logo, box, logo)
        pen = ImageDraw.Draw(card)
        for words in self.words:
            pen.text((words.x, words.baseline), words.text, words.ink, words.face, anchor="ls")
        return card


def _ease(share: float) -> float:
    return share * share * (3 - 2 * share)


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

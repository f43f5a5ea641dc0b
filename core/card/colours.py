"""Colours that text can be read on, by WCAG's measure."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
INK: Colour = (14, 15, 20)
PAPER: Colour = (248, 246, 241)

# The rule is 4.5:1. The rest is room for JPEG noise, ours and then Instagram's.
CONTRAST = 5.7


def luminance(colour: Colour) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def share_needed(ground: Colour, veil: Colour, ink: Colour, ratio: float = CONTRAST) -> float:
    """How much of `veil` must cover `ground` before `ink` stands out on it."""
    shares = (step / 50 for step in range(50))
    return next((s for s in shares if contrast(mix(ground, veil, s), ink) >= ratio), 1)


def shade_of(colour: Colour) -> Colour:
    """The colour, darkened until it can serve as a shadow behind white text."""
    return mix(colour, BLACK, share_needed(colour, BLACK, WHITE, ratio=17))


def fill_and_ink(colour: Colour) -> tuple[Colour, Colour]:
    """A brand colour, moved no more than it must be, and the ink to write on it."""
    ink, veil = (WHITE, BLACK) if contrast(colour, WHITE) >= 3.3 else (INK, WHITE)
    return mix(colour, veil, share_needed(colour, veil, ink)), ink


def legible(colour: Colour, ground: Colour) -> Colour:
    """The colour, moved no more than it must be for words in it to be read on the ground."""
    towards = max(WHITE, BLACK, key=lambda end: contrast(end, ground))
    if towards == WHITE and contrast(colour, ground) < CONTRAST and (peak := max(colour)):
        red, green, blue = (level * 255 // peak for level in colour)  # brighter before paler
        colour = red, green, blue
    return mix(colour, towards, share_needed(colour, towards, ground))


@dataclass(frozen=True)
class Palette:
    """The colours of a layout's words. All of them can be read on its ground."""

    ground: Colour
    ink: Colour
    accent: Colour  # of key words
    plate: Colour  # of tags, and whatever else is filled
    marked: bool = False  # key words stand on a plate, since the accent would not show as ink

    @property
    def soft(self) -> Colour:
        return legible(mix(self.ink, self.ground, 0.14), self.ground)

    @property
    def row(self) -> Colour:
        """A ground for one row of a table, on which the ink can still be read."""
        nearer = mix(self.ground, self.ink, 0.1)
        away = BLACK if luminance(self.ink) > luminance(self.ground) else WHITE
        return nearer if contrast(nearer, self.ink) >= CONTRAST else mix(self.ground, away, 0.22)

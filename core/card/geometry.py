"""The card's measures, in pixels."""

from typing import NamedTuple

WIDTH, HEIGHT = 1080, 1350
MARGIN = 90  # text and logo stay this far inside every edge
COLUMN = WIDTH - 2 * MARGIN
GRID_TRIM = 34  # what the profile's 3:4 grid cuts from each side


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


CARD = Box(0, 0, WIDTH, HEIGHT)


class Sheet(NamedTuple):
    """What is drawn on, and the part of it that words and the logo keep to."""

    whole: Box
    safe: Box


FEED = Sheet(CARD, CARD.grown(-MARGIN))
# Instagram lays the account's name over a Story's top, and the reply field over its foot.
STORY = Sheet(Box(0, 0, WIDTH, 1920), Box(MARGIN, 250, WIDTH - MARGIN, 1920 - 340))

"""One item, as the rules of screening see it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.contracts.items import RawItem

Vector = NDArray[np.float32]

LEDE_CHARS = 320


@dataclass(eq=False)
class Report:
    id: int
    raw: RawItem
    at: datetime
    story: int | None = None  # where it already lies; None while it is to be placed
    remembered: bool = False  # we drafted its story, so it is matched however old it is
    vector: Vector | None = None

    @cached_property
    def lede(self) -> str:
        return lede_of(self.raw.content)

    @property
    def gist(self) -> str:
        """The text that is embedded."""
        return f"{self.raw.title[:LEDE_CHARS]}. {self.lede}"


def lede_of(content: str) -> str:
    text = " ".join(content[: LEDE_CHARS * 4].split())
    if len(text) <= LEDE_CHARS:
        return text
    return text[:LEDE_CHARS].rsplit(" ", 1)[0] + "…"


def news_time(published: datetime | None, first_seen: datetime) -> datetime:
    """A missing date, or one in the future, counts from first sight."""
    return min(published or first_seen, first_seen)

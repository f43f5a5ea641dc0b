"""Makes one slide from a source's words, if they fit it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.contracts.base import Language, Status
from core.contracts.images import MAX_SLIDES, CardSpec, SlideKind

ROOM = MAX_SLIDES - 2  # between the cover and the closing slide

Fits = Callable[[CardSpec], bool]


@dataclass(frozen=True)
class Maker:
    status: Status
    language: Language  # the outlet's, for Warta's own headings
    fits: Fits

    def slide(self, kind: SlideKind, headline: str = "", **words: Any) -> CardSpec | None:
        spec = CardSpec(kind=kind, headline=headline, category="", status=self.status, **words)
        return spec if self.fits(spec) else None

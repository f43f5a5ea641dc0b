"""What makes a card the outlet's own."""

from dataclasses import dataclass, field
from typing import Self

from core.card.colours import Colour
from core.contracts.base import Language
from core.preferences import Preferences


@dataclass(frozen=True)
class Brand:
    name: str
    handle: str
    language: Language
    accent: Colour
    base: Colour
    logo: bytes | None = field(repr=False)
    font: bytes | None = field(default=None, repr=False)  # for headlines
    footer: str = ""

    @classmethod
    def of(
        cls, preferences: Preferences, logo: bytes | None = None, font: bytes | None = None
    ) -> Self:
        return cls(
            name=preferences.outlet_name,
            handle=preferences.instagram_handle.strip().removeprefix("@"),
            language=preferences.language,
            accent=_colour(preferences.accent_colour),
            base=_colour(preferences.base_colour),
            logo=logo,
            font=font,
            footer=preferences.card_footer,
        )


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue

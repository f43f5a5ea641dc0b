"""What all contracts share."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict

Language = Literal["id", "en"]


class Contract(BaseModel):
    # Cached values, such as titles, would stay in memory long after their story.
    model_config = ConfigDict(frozen=True, cache_strings="keys")


class Platform(StrEnum):
    X = "x"
    INSTAGRAM = "instagram"

    @property
    def label(self) -> str:
        return "X" if self is Platform.X else "Instagram"


class Status(StrEnum):
    """How firm a claim is."""

    OFFICIAL = "official"
    REPORT = "report"
    RUMOUR = "rumour"
    DENIED = "denied"

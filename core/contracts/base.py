"""What all contracts share, such as the names of the platforms, parts, stages and agents."""

from enum import StrEnum
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from core.messages import Message, msg

Language = Literal["id", "en"]
ModelAgent = Literal["screening", "research", "caption_x", "caption_ig", "image", "editor"]
AGENTS: tuple[ModelAgent, ...] = get_args(ModelAgent)


class Contract(BaseModel):
    # Cached values, such as titles, would stay in memory long after their story.
    model_config = ConfigDict(frozen=True, cache_strings="keys")


class Platform(StrEnum):
    X = "x"
    INSTAGRAM = "instagram"

    @property
    def label(self) -> str:
        return self.name.title()


class Part(StrEnum):
    """Each part is made by the stage of the same name."""

    RESEARCH = "research"
    CAPTION_X = "caption_x"
    CAPTION_IG = "caption_ig"
    IMAGE = "image"


CAPTION_OF = {Platform.X: Part.CAPTION_X, Platform.INSTAGRAM: Part.CAPTION_IG}
PLATFORM_OF = {part: platform for platform, part in CAPTION_OF.items()}
CARD_MADE_FOR = Platform.INSTAGRAM  # the card is made from this platform's caption


class Stage(StrEnum):
    """In the order of the line. Each has a queue of the same name."""

    SCRAPE = "scrape"
    SCREEN = "screen"
    RESEARCH = "research"
    CAPTION_X = "caption_x"
    CAPTION_IG = "caption_ig"
    EDITOR = "editor"
    IMAGE = "image"
    UPLOAD_X = "upload_x"
    UPLOAD_IG = "upload_ig"

    @property
    def label(self) -> Message:
        return _LABELS[self]


UPLOAD_STAGE = {Platform.X: Stage.UPLOAD_X, Platform.INSTAGRAM: Stage.UPLOAD_IG}
_LABELS = {
    Stage.SCRAPE: msg("Sources"),
    Stage.SCREEN: msg("Screening"),
    Stage.RESEARCH: msg("Research"),
    Stage.CAPTION_X: msg("X caption"),
    Stage.CAPTION_IG: msg("Instagram caption"),
    Stage.EDITOR: msg("Editor agent"),
    Stage.IMAGE: msg("Card"),
    Stage.UPLOAD_X: msg("X upload"),
    Stage.UPLOAD_IG: msg("Instagram upload"),
}


class Status(StrEnum):
    """How firm a claim is."""

    OFFICIAL = "official"
    REPORT = "report"
    RUMOUR = "rumour"
    DENIED = "denied"

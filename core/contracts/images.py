"""The Instagram card."""

from typing import Literal

from pydantic import Field

from core.contracts.base import Contract, Status

Layout = Literal["classic", "panel", "poster"]


class CardSpec(Contract):
    """Everything on a card that an editor can change, except the art."""

    headline: str
    category: str
    status: Status
    credit: str = ""
    alt_text: str = ""
    layout: Layout = "classic"
    crop: bool = False  # False keeps wide art whole, over a blurred extension
    focal_x: float = Field(0.5, ge=0, le=1)
    focal_y: float = Field(0.5, ge=0, le=1)
    ai_art: bool = False
    art_origin: str = ""  # a URL, "upload", or the image model's name

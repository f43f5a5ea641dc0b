"""The slides that follow a carousel's cover."""

from typing import Literal

from pydantic import Field

from core.contracts.base import Contract, Language
from core.contracts.images import Art, CardSpec
from core.contracts.research import ResearchBrief
from core.messages import Message

Shape = Literal["list", "patch", "result"]  # of a story that slides tell better than one card


class SlidesRequest(Contract):
    brief: ResearchBrief
    caption: str
    language: Language
    instruction: str = ""
    feedback: str = ""  # the fact-checker's
    prompts: dict[str, str] = {}


class SlideWords(Contract):
    """Without the closing slide, and still without art."""

    specs: list[CardSpec]
    partial: bool = False  # the source's list goes on past them
    notes: list[Message] = []
    failure: Message | None = None  # a model failed, and they were made without it
    outage: bool = False


class Slide(Contract):
    spec: CardSpec
    art: Art
    jpeg: bytes = Field(repr=False, exclude=True)

"""The Instagram card."""

from typing import Literal

from pydantic import Field

from core.contracts.base import Contract, Status
from core.messages import Message

Layout = Literal["classic", "panel", "poster"]
SlideKind = Literal["cover", "point", "list", "quotation", "score", "picture", "closing"]

MAX_SLIDES = 10  # in one Instagram carousel
MAX_ALT_TEXT = 1000  # on both platforms
UPLOADED, NO_ART = "upload", "none"


class Match(Contract):
    home: str
    away: str
    result: str  # the score, or when the match is played


class CardSpec(Contract):
    """Everything on a card or slide that an editor can change, except the art."""

    kind: SlideKind = "cover"  # a single card is a cover too
    headline: str  # a later slide may have none
    body: str = ""  # a point's sentences, a quotation's words, or the closing slide's sources
    items: list[str] = []  # of a list
    speaker: str = ""  # of a quotation
    matches: list[Match] = []  # of a score slide
    story_id: int | None = None  # in a round-up, the story that this slide tells
    category: str
    status: Status
    credit: str = ""
    alt_text: str = ""
    layout: Layout = "classic"
    crop: bool = False  # False keeps wide art whole, over a blurred extension
    focal_x: float = Field(0.5, ge=0, le=1)
    focal_y: float = Field(0.5, ge=0, le=1)
    ai_art: bool = False
    # A URL, UPLOADED, the image model's name, NO_ART by choice, or "" where none was found.
    art_origin: str = ""


class Art(Contract):
    picture: bytes | None = Field(None, repr=False, exclude=True)
    origin: str = ""
    credit: str = ""
    generated: bool = False
    fitted: list[Message] = []  # how an upload was changed, so that it can be posted


class ArtOffer(Contract):
    """A picture that one of the story's sources carries."""

    url: str
    credit: str


class ImageRequest(Contract):
    news_ref_title: str
    caption: str
    status: Status
    originator: str = ""
    other_titles: list[str] = []  # how the story's other sources put it
    layout: Layout = "classic"  # for a first card
    previous: CardSpec | None = None  # its layout and focus carry over
    keep_words: bool = False  # only the art is to change
    art: Art | None = None  # the art to keep; None asks for other art
    offers: list[ArtOffer] = []  # best first
    used_art: list[Art] = []  # what a note that asks for other art must not bring back
    generate_with: str = ""  # the image model, where the other art is to be generated
    instruction: str = ""
    feedback: str = ""  # the fact-checker's
    prompts: dict[str, str] = {}


class ImageGenResult(Contract):
    news_ref_title: str
    image_prompt: str
    spec: CardSpec  # holds the alt text and the credit
    jpeg: bytes = Field(repr=False, exclude=True)
    art: Art
    slides: list[CardSpec] = []  # that follow it, in a carousel
    notes: list[Message] = []
    failure: Message | None = None  # a model failed, and the card was made without it
    outage: bool = False  # the failure is the service's, not this story's

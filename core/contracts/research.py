"""What a story's sources say."""

from datetime import date
from typing import Self

from pydantic import AwareDatetime

from core.contracts.base import Contract, Language, Status
from core.contracts.items import Tier
from core.messages import Message
from core.preferences import Preferences
from core.text.urls import is_video


class Article(Contract):
    title: str
    url: str
    outlet: str
    tier: Tier
    text: str
    published: AwareDatetime | None = None
    image_urls: list[str] = []
    video: str = ""  # the link to the video that it embeds
    # Going in: `text` is already whole (pasted or sample), so the page is not fetched.
    # In a brief: the link resolved; otherwise `text` is the feed's.
    resolved: bool = False
    game: str = ""  # where this is a post on that game's own news page
    cut: bool = False  # in a brief: the article goes on past `text`


class KeyFinding(Contract):
    text: str
    quote: str  # found by code in the source
    source: str  # URL of one of the brief's sources
    status: Status


class DataPoint(Contract):
    claim: str
    value: str  # converted to the caption's language and the outlet's zone, or the source's words
    quote: str
    source: str
    status: Status


class StorePrice(Contract):
    """What a game cost on Steam in Indonesia on one day."""

    game: str
    url: str
    rupiah: int
    usual: int  # without the discount
    discount: int  # per cent
    read_on: date


class ResearchBrief(Contract):
    topic_summary: str
    status: Status
    key_findings: list[KeyFinding]
    data_points: list[DataPoint] = []
    sources: list[Article]
    originator: str  # credited as "Sumber: originator"
    via: str | None = None
    gaps: list[str] = []  # what the model says the sources leave open
    notes: list[Message] = []  # what code noticed: one source only, a page that refused
    price: StorePrice | None = None

    @property
    def link(self) -> str | None:
        """Pasted text has no address that a reader could open."""
        return next((s.url for s in self.sources if s.url.startswith(("http:", "https:"))), None)

    @property
    def trailer(self) -> str:
        """The link to a source that is itself a video, or else to one that a source embeds."""
        videos = [source.url for source in self.sources if is_video(source.url)]
        return next(filter(None, [*videos, *(source.video for source in self.sources)]), "")


class ResearchRequest(Contract):
    title: str
    articles: list[Article]
    language: Language = "id"
    timezone: str = "Asia/Jakarta"
    today: date | None = None
    prompts: dict[str, str] = {}
    instruction: str = ""  # typed by an editor on a rerun, or a reviewer's note

    @classmethod
    def of(
        cls,
        title: str,
        articles: list[Article],
        preferences: Preferences,
        instruction: str = "",
        today: date | None = None,
    ) -> Self:
        return cls(
            title=title,
            articles=articles,
            language=preferences.language,
            timezone=preferences.timezone,
            today=today,
            prompts=preferences.prompts,
            instruction=instruction,
        )

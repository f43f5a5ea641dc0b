"""Stories: what screening makes of items, and what it hands on."""

from enum import StrEnum

from pydantic import Field

from core.contracts.base import Contract, Language, Status
from core.contracts.items import SourceKind, Tier
from core.contracts.research import Article
from core.messages import Message


class Kind(StrEnum):
    NEWS = "news"
    RUMOUR = "rumour"
    REVIEW = "review"
    GUIDE = "guide"
    DEAL = "deal"
    OPINION = "opinion"
    OFFTOPIC = "offtopic"

    @property
    def is_newsy(self) -> bool:
        return self in (Kind.NEWS, Kind.RUMOUR)


class Novelty(StrEnum):
    """How a story stands to our own drafts and posts."""

    NEW = "new"
    FOLLOW_UP = "follow_up"
    DUPLICATE = "duplicate"


class Choice(StrEnum):
    OPEN = "open"
    PICKED = "picked"
    SKIPPED = "skipped"


class Profile(Contract):
    """What a story's items add up to. Its score is worked out from this whenever it is read."""

    source: SourceKind = SourceKind.OTHER
    url: str = ""
    image_url: str | None = None
    outlets: list[str] = []  # independent ones only
    tier: Tier = Tier.PRESS
    engagement: int = 0
    kind: Kind = Kind.NEWS
    newsiness: float = 1  # the chance that it is news or rumour
    status: Status = Status.REPORT
    routine: bool = False  # daily puzzle answers and the like
    adult: bool = False
    pinned: bool = False
    pasted: bool = False


class Rating(Contract):
    """A language model's view of one story."""

    story: int
    score: int = Field(ge=0, le=10)
    reason: str
    summary: str


class FilteredItem(Contract):
    title: str
    summary: str
    source: SourceKind
    url: str
    quality_score: float = Field(ge=0, le=1)
    is_duplicate: bool
    story: int
    kind: Kind
    reasons: list[Message]


class Screened(Contract):
    items: int = 0  # how many were placed
    stories: list[FilteredItem] = []  # those they went to, best first
    error: Message | None = None  # the language model's; the stories are listed anyway
    notice: Message | None = None  # given once, when grouping falls back to words


class StoryMaterial(Contract):
    title: str
    summary: str
    score: float
    sample: bool
    articles: list[Article]  # the fullest, most trusted first
    follows: int | None = None
    changes: list[Message] = []
    edited: bool = False  # the summary is an editor's own


class Blurb(Contract):
    """As much of an item or story as a language model is shown."""

    title: str
    text: str
    outlets: list[str]


class SettleRequest(Contract):
    pairs: list[tuple[Blurb, Blurb]]
    prompts: dict[str, str] = {}


class RateRequest(Contract):
    stories: dict[int, Blurb]
    editorial_line: str
    language: Language
    prompts: dict[str, str] = {}

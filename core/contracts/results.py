"""What came of a post."""

from dataclasses import dataclass
from datetime import datetime, time
from enum import StrEnum

from pydantic import AwareDatetime

from core.contracts.base import Contract, Platform


class Age(StrEnum):
    """How old a post was at a reading. Only readings at the same age are compared."""

    HOUR = "hour"
    DAY = "day"
    THREE_DAYS = "three_days"
    OTHER = "other"  # taken late or on request, and compared with nothing


class Metric(StrEnum):
    VIEWS = "views"
    LIKES = "likes"
    COMMENTS = "comments"
    SHARES = "shares"


class Format(StrEnum):
    CARD = "card"
    TEXT = "text"
    CAROUSEL = "carousel"
    ROUND_UP = "round_up"
    OWN = "own"
    STORY = "story"


class Figures(Contract):
    """Totals since it was posted. None is unknown, which is not the same as 0."""

    views: int | None = None
    likes: int | None = None
    comments: int | None = None
    shares: int | None = None

    @property
    def any_known(self) -> bool:
        return self != Figures()


class Counted(Contract):
    """A platform's answer about one post."""

    figures: Figures
    posted_at: AwareDatetime  # by our clock


class OwnPost(Contract):
    """A post whose figures are asked for."""

    id: str
    user_id: str  # of the account that it is on
    is_story: bool = False
    own_replies: int = 0  # the thread's second post and corrections, which no reader wrote


@dataclass(frozen=True)
class PostResult:
    """One post on one platform, with one of its figures."""

    delivery_id: int
    draft_id: int
    platform: Platform
    account: str | None
    posted_at: datetime  # in the outlet's zone
    format: Format
    topics: list[str]
    at_age: dict[Age, int]  # an age is left out where the figure is unknown


class Edge(Contract):
    """How much better some posts do than the rest."""

    ratio: float  # of views, shrunk toward 1
    posts: int

    @property
    def percent(self) -> int:
        """More than the rest, no more exactly than it is known."""
        return round((self.ratio - 1) * 10) * 10


class Lessons(Contract):
    """The topics and slots that do better by more than luck explains, best first."""

    topics: dict[str, Edge] = {}
    slots: dict[time, Edge] = {}

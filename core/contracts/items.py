"""Sources and what they yield."""

from enum import IntEnum, StrEnum

from pydantic import AwareDatetime

from core.contracts.base import Contract


class SourceKind(StrEnum):
    GAMING_NEWS = "gaming_news"
    REDDIT = "reddit"
    TWITTER = "twitter"
    YOUTUBE = "youtube"
    STEAM = "steam"
    OTHER = "other"


class Tier(IntEnum):
    OFFICIAL = 1
    PRESS = 2
    COMMUNITY = 3


class RawItem(Contract):
    source: SourceKind
    title: str
    content: str  # plain text
    url: str
    published: AwareDatetime | None
    scraped_at: AwareDatetime
    outlet: str
    tier: Tier = Tier.PRESS
    guid: str | None = None
    image_urls: list[str] = []
    links: list[str] = []  # what the item points at: a Reddit post's target, a cited article
    engagement: int = 0  # votes, likes or views
    adult: bool = False
    pinned: bool = False
    sample: bool = False

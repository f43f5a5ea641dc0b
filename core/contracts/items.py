"""Sources and what they yield."""

from enum import IntEnum, StrEnum
from typing import Literal

from pydantic import AwareDatetime

from core.contracts.base import Contract
from core.messages import Message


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
    video: str = ""  # the link to the video that it embeds
    engagement: int = 0  # votes, likes or views
    adult: bool = False
    pinned: bool = False
    sample: bool = False
    # `content` is all there is to read (a post, pasted or edited text), so no page is fetched.
    whole: bool = False

    @property
    def game(self) -> str:
        """A game's own post on Steam seldom names it. The name of its saved source does."""
        own_post = self.source is SourceKind.STEAM and self.tier is Tier.OFFICIAL
        return self.outlet if own_post and self.outlet.rstrip(" 0123456789") != "Steam" else ""


class PastedText(Contract):
    text: str
    title: str = ""  # the text's first line when empty
    url: str = ""
    outlet: str = ""


class FetchOrder(Contract):
    """What one run reads. With nothing named, that is every saved source that is turned on."""

    source_ids: list[int] | None = None
    addresses: list[str] = []  # URLs, or absolute paths of saved files
    sample: bool = False
    link: str | None = None
    text: PastedText | None = None
    fresh: bool = False  # read sources whole, even where they say that nothing has changed

    @property
    def is_everything(self) -> bool:
        named = self.addresses or self.sample or self.link is not None or self.text
        return self.source_ids is None and not named


class SourceFailure(Contract):
    source_id: int | None  # None unless the source is a saved one
    name: str
    message: Message


class Harvest(Contract):
    new_ids: list[int] = []
    seen_ids: list[int] = []  # all that the sources now carry, the new included
    failures: list[SourceFailure] = []
    source_count: int = 0


class Target(Contract):
    """One source to read."""

    address: str
    # Where a feed is expected, a web page is an error; "any" takes one that is plainly an article.
    expect: Literal["feed", "article", "any"] = "any"
    source_id: int | None = None
    name: str | None = None
    tier: Tier | None = None
    cursor: dict[str, str] = {}  # what the last reading left, so that only news is sent


class FetchResult(Contract):
    """What one source gave. It can hold both items and the error that cut them short."""

    items: list[RawItem] = []
    title: str = ""
    cursor: dict[str, str] = {}
    unchanged: bool = False
    error: Message | None = None
    unreached: bool = False  # no connection was made, so the fault may be this machine's
    rest_seconds: float = 0  # how long the source asked to be left alone
    announced_feed: str | None = None  # where a page came in place of a feed, the one it names


class ScrapeRequest(Contract):
    targets: list[Target]


class Scraped(Contract):
    failures: list[SourceFailure]


class ListedSource(Contract):
    """A source as lists carry it: the starters, or an OPML file."""

    name: str
    address: str
    tier: Tier
    enabled: bool = True

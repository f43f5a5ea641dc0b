"""What a story's sources say."""

from pydantic import AwareDatetime

from core.contracts.base import Contract, Status
from core.contracts.items import Tier


class Article(Contract):
    title: str
    url: str
    outlet: str
    tier: Tier
    text: str
    published: AwareDatetime | None = None
    image_urls: list[str] = []
    # Going in: `text` is already whole (pasted or sample), so the page is not fetched.
    # In a brief: the link resolved; otherwise `text` is the feed's.
    resolved: bool = False


class KeyFinding(Contract):
    text: str
    quote: str  # found by code in the source
    source: str  # URL of one of the brief's sources
    status: Status


class DataPoint(Contract):
    claim: str
    value: str  # in the caption's language and the outlet's zone
    quote: str
    source: str
    status: Status


class ResearchBrief(Contract):
    topic_summary: str
    status: Status
    key_findings: list[KeyFinding]
    data_points: list[DataPoint] = []
    sources: list[Article]
    originator: str  # credited as "Sumber: originator"
    via: str | None = None
    gaps: list[str] = []

"""A draft's content at one revision."""

from enum import StrEnum

from core.contracts.base import Contract, Part, Platform
from core.contracts.images import CardSpec
from core.messages import Message


class DraftKind(StrEnum):
    STORY = "story"
    ROUND_UP = "round_up"
    OWN = "own"  # the outlet's own words, with no story behind them


class Card(Contract):
    spec: CardSpec
    jpeg: str  # blob hash of the file that is previewed and sent
    art: str | None = None  # blob hash
    image_prompt: str = ""


class DraftContent(Contract):
    research: str | None = None  # blob hash of the ResearchBrief's JSON
    captions: dict[Platform, str] = {}
    pictures: list[Card] = []
    outdated: frozenset[Part] = frozenset()
    hand_edited: frozenset[Part] = frozenset()
    notes: dict[Part, list[Message]] = {}  # what the part's agent wants the editor to know

    def caption(self, platform: Platform) -> str:
        return self.captions.get(platform, "")

    @property
    def image(self) -> Card | None:
        """The first picture, which the Image page edits."""
        return self.pictures[0] if self.pictures else None


class DraftState(StrEnum):
    DRAFT = "draft"
    READY = "ready"
    REJECTED = "rejected"
    DISCARDED = "discarded"
    SCHEDULED = "scheduled"
    HELD = "held"
    UPLOADING = "uploading"
    PUBLISHED = "published"
    PARTLY_PUBLISHED = "partly_published"
    OUTBOX = "outbox"
    UNKNOWN = "unknown"
    FAILED = "failed"
    RETRACTED = "retracted"


IN_TROUBLE = (DraftState.HELD, DraftState.FAILED, DraftState.UNKNOWN, DraftState.PARTLY_PUBLISHED)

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
    id: int = 0  # names it among the draft's pictures, wherever it is moved; the first made has 0
    spec: CardSpec
    jpeg: str  # blob hash of the file that is previewed and sent
    art: str | None = None  # blob hash
    image_prompt: str = ""
    fitted: list[Message] = []  # as in `Art`


class DraftContent(Contract):
    # The blob hash of the ResearchBrief's JSON. A round-up has one for each story, by its id.
    research: str | dict[int, str] | None = None
    captions: dict[Platform, str] = {}
    pictures: list[Card] = []
    links: dict[Platform, str] = {}  # the trailer's, where the post is to end with it
    sponsored: bool = False
    outdated: frozenset[Part] = frozenset()
    hand_edited: frozenset[Part] = frozenset()
    notes: dict[Part, list[Message]] = {}  # what the part's agent wants the editor to know

    def caption(self, platform: Platform) -> str:
        return self.captions.get(platform, "")

    @property
    def image(self) -> Card | None:
        """The first picture: a single card, or a carousel's cover."""
        return self.pictures[0] if self.pictures else None

    @property
    def is_round_up(self) -> bool:
        return isinstance(self.research, dict)

    @property
    def briefs(self) -> dict[int, str]:
        """A round-up's. A story whose research failed has none."""
        return self.research if isinstance(self.research, dict) else {}

    @property
    def is_carousel(self) -> bool:
        return len(self.pictures) > 1

    @property
    def ai_art(self) -> bool:
        return any(card.spec.ai_art for card in self.pictures)

    def slide(self, slide_id: int) -> Card | None:
        return next((card for card in self.pictures if card.id == slide_id), None)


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

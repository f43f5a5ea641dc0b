"""What the editors saw, typed and agreed to. It is kept apart from all that Warta stores."""

from dataclasses import dataclass, field
from datetime import datetime

from tests.pipeline.two_editors.world import PLACES


@dataclass
class Consent:
    """One preview, and what has been said about it since it was approved."""

    handle: str | None  # None for the outbox
    parts: list[str]
    files: tuple[bytes, ...]
    alt_texts: tuple[str, ...]
    not_before: datetime
    withdrawn: bool = False  # by a change to the story; a thread that has begun is still finished
    stopped: bool = False  # cancelled or taken down
    marked: bool = False


@dataclass
class Slot:
    """One story in one place: a feed, or Instagram's Stories."""

    consent: Consent | None = None  # the latest
    amendments: dict[str, str | None] = field(default_factory=dict)  # {text: handle}
    rejected: set[str] = field(default_factory=set)  # captions that nobody has overridden
    # A person's false word is the only excuse for a double or for a wrong record.
    denied: bool = False  # they said that a post which is there is not
    falsely_marked: set[int] = field(default_factory=set)  # deliveries

    @property
    def misled(self):
        return self.denied or bool(self.falsely_marked)


@dataclass
class Story:
    has_slides: bool
    slots: dict[str, Slot] = field(default_factory=lambda: {p: Slot() for p in PLACES})
    typed: dict[str, str] = field(default_factory=dict)  # {text: the part that it was typed in}
    refused: set[tuple[str, str]] = field(default_factory=set)  # (editor, part), still unsettled

    def withdraw(self):
        for slot in self.slots.values():
            if slot.consent:
                slot.consent.withdrawn = True


@dataclass
class Ledger:
    stories: dict[str, Story] = field(default_factory=dict)  # by title
    paused: bool = False
    # Posts that were found to be approved when they appeared, or that an editor made by hand.
    accounted_for: dict[tuple[str, str], str] = field(default_factory=dict)  # {id: title}
    made_by_hand: dict[int, list] = field(default_factory=dict)  # {marked delivery: posts}

    def slots(self):
        for title, story in self.stories.items():
            for place, slot in story.slots.items():
                yield title, place, slot

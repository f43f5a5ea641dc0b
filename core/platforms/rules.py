"""What each platform must say about itself, without touching the network or the database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal

from core.contracts.base import ModelAgent
from core.contracts.captions import Caption, CaptionRequest
from core.contracts.checks import Finding
from core.contracts.publishing import Parcel
from core.messages import Message
from core.preferences import Preferences

_STORY_ROOM = 320  # two sentences and a credit
_AROUND_STORIES = 200  # for a round-up's opener, blank lines, hashtags and AI label


class Rules(ABC):
    """The defaults suit one free post of plain text, with the card."""

    agent: ModelAgent  # the name of its caption's prompt, and of its choice of model
    caption_contract: type[Caption] = Caption
    reply_description: str  # heads the schema that a model is given
    opening: int  # characters that a reader sees without a tap
    hashtag_limit: int
    post_address: str  # a pattern for a post's link, with a group `id` if the link holds that
    weighs_text = False  # the caption's box counts typing by X's weights
    builtin_hashtags = 1
    takes_news_tag = False
    takes_text_posts = False  # so Warta can post a correction or a notice itself
    max_pictures = 1  # in one post; a draft's later ones are left out
    needs_picture = False
    downloads_pictures = False  # from an address of ours
    # The upload holds the whole post: it must finish first, and the link comes afterwards.
    publishes_container = False
    billed_as: str | None = None  # what the spending record calls a post

    @abstractmethod
    def limit(self, preferences: Preferences) -> int: ...

    @abstractmethod
    def fit(self, premium: bool) -> str:
        """What the editor agent asks of a caption."""

    @abstractmethod
    def builtin_room(self, request: CaptionRequest, frame: int) -> int:
        """Characters for the hook and details. The credit and hashtags take `frame` more."""

    def length(self, text: str) -> int:
        return len(text)

    def box_limit(self, text: str, preferences: Preferences) -> int:
        return self.limit(preferences)

    def overrun(self, text: str, length: int, preferences: Preferences) -> Message | None:
        """Why it is too long, where there is more to say than that it is past `limit`."""
        return None

    def findings(self, text: str, preferences: Preferences, *, fits: bool) -> Iterator[Finding]:
        return iter(())

    def first_post(self, text: str) -> str | None:
        """None where there are no threads."""
        return None

    def prompt_variables(self, request: CaptionRequest) -> dict[str, str]:
        return {}

    def split(self, text: str, preferences: Preferences, source: str | None = None) -> list[str]:
        """The posts for a text. `source` is the link to its story."""
        return [text.strip()]

    def split_round_up(self, text: str, preferences: Preferences) -> list[str]:
        return self.split(text, preferences)

    def round_up_findings(self, text: str, preferences: Preferences) -> Iterator[Finding]:
        return iter(())

    def holds_every_story(self, preferences: Preferences) -> bool:
        return True

    def story_room(self, count: int, preferences: Preferences) -> int:
        """Characters for each of a round-up's `count` paragraphs."""
        return min(_STORY_ROOM, (self.limit(preferences) - _AROUND_STORIES) // count)

    def carrying(self, parts: list[str], link: str, preferences: Preferences) -> list[str]:
        """The posts with a link at their end, where the platform makes links of addresses."""
        return parts

    def takes_pictures(self, preferences: Preferences) -> bool:
        return True

    def price(self, parcel: Parcel, preferences: Preferences) -> float:
        """In US dollars."""
        return 0


def format_finding(
    severity: Literal["error", "warning"], code: str, message: Message, words: str = ""
) -> Finding:
    return Finding(layer="format", severity=severity, code=code, message=message, words=words)

"""Instagram's rules. Its API can neither edit a caption nor post text alone."""

from collections.abc import Iterator

from core.contracts.captions import CaptionIG, CaptionRequest
from core.contracts.checks import Finding
from core.contracts.images import MAX_SLIDES
from core.messages import msg
from core.platforms.mentions import mentions
from core.platforms.rules import Rules, format_finding
from core.platforms.x_text import find_urls
from core.preferences import Preferences

_MENTION_LIMIT = 20


class InstagramRules(Rules):
    agent = "caption_ig"
    caption_contract = CaptionIG
    reply_description = "The caption for Instagram."
    opening = 125
    hashtag_limit = 5
    post_address = r"instagram\.com/(?:[\w.]+/)?(?:p|reel)/[\w-]+"
    builtin_hashtags = 4
    takes_news_tag = True
    max_pictures = MAX_SLIDES
    needs_picture = True
    downloads_pictures = True
    publishes_container = True

    def limit(self, preferences: Preferences) -> int:
        return 2200

    def findings(self, text: str, preferences: Preferences, *, fits: bool) -> Iterator[Finding]:
        if len(handles := mentions(text)) > _MENTION_LIMIT:
            message = msg("Instagram allows {limit} mentions at most.", limit=_MENTION_LIMIT)
            yield format_finding("error", "too_many_mentions", message)
        elif handles:
            first = handles[0]
            message = msg("Check whose {words} is on Instagram: it will be tagged.", words=first)
            yield format_finding("warning", "mention", message, first)
        for url in find_urls(text):
            if "/" in url or url.lower().startswith("www."):
                message = msg("Readers cannot tap a link on Instagram: {words}", words=url)
                yield format_finding("warning", "link", message, url)

    def fit(self, premium: bool) -> str:
        return (
            "the news and its status come within 125 characters; short paragraphs, about 600 "
            "characters at most; no more than five hashtags; no links."
        )

    def builtin_room(self, request: CaptionRequest, frame: int) -> int:
        return 410

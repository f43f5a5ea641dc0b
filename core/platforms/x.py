"""X's rules: threads, weighted lengths, and a price for each post."""

import re
from collections.abc import Iterator

from core.contracts.captions import CaptionRequest, CaptionX
from core.contracts.checks import Finding
from core.contracts.publishing import Parcel
from core.messages import Message, msg
from core.platforms.mentions import mentions
from core.platforms.rules import Rules, format_finding
from core.platforms.x_text import (
    POST_LIMIT,
    PREMIUM_LIMIT,
    ending_with,
    find_urls,
    split_at_paragraphs,
    split_thread,
    weighted_length,
)
from core.preferences import Preferences

THREAD_LIMIT = 10  # posts, each of which is billed
_CASHTAG = re.compile(r"(?<!\S)\$[A-Za-z]{1,6}\b")
_SPACING = 16  # between the sentences of a single post, and for the end of a list
_THREAD = (
    "It goes out in as few posts of 280 characters as it needs, and each post is paid for. Most "
    "stories fit one or two: keep under 520 characters in all, unless a list needs a third post."
)
_ONE_POST = (
    "It goes out as one post only: at most {aim} characters in all, with the credit and any "
    "hashtag. Keep the hook, the status and the credit, and add only the details that fit."
)
_LONG_POST = "It goes out as one long post of 500 to 1,000 characters."
_MISCOUNT = 30  # characters; a model cannot count them, and a post that runs over costs a call

_OPENER = 45  # a round-up's, with its blank line


class XRules(Rules):
    agent = "caption_x"
    caption_contract = CaptionX
    reply_description = "The text for X."
    opening = 240
    hashtag_limit = 2
    post_address = r"(?:x|twitter)\.com/(?:\w+|i/web)/status/(?P<id>[0-9]{1,19})"
    weighs_text = True
    takes_text_posts = True
    max_pictures = 4
    billed_as = "x_post"

    def length(self, text: str) -> int:
        return weighted_length(text)

    def limit(self, preferences: Preferences) -> int:
        return PREMIUM_LIMIT if preferences.x_premium else THREAD_LIMIT * POST_LIMIT

    def box_limit(self, text: str, preferences: Preferences) -> int:
        if preferences.x_premium:
            return PREMIUM_LIMIT
        thread = POST_LIMIT * max(1, len(split_thread(text, premium=False)))
        return preferences.x_one_post_limit or thread

    def overrun(self, text: str, length: int, preferences: Preferences) -> Message | None:
        if room := preferences.x_one_post_limit:
            if length > room:
                return msg("“One post only” is on. Cut {count} characters.", count=length - room)
        elif not preferences.x_premium and (
            length > self.limit(preferences) or self.split(text, preferences)[THREAD_LIMIT:]
        ):
            return msg("The thread runs past {limit} posts. Shorten it.", limit=THREAD_LIMIT)
        return None

    def findings(self, text: str, preferences: Preferences, *, fits: bool) -> Iterator[Finding]:
        for handle in mentions(text)[:1]:
            message = msg("X may refuse a post that mentions {words}. Drop the @.", words=handle)
            yield format_finding("warning", "mention", message, handle)
        for url in find_urls(text):
            message = msg("X makes a link of {words}, and charges more for the post.", words=url)
            yield format_finding("warning", "link", message, url)
        if not fits or len(_CASHTAG.findall(text)) < 2:  # spares a split on every keystroke
            return
        for post in self.split(text, preferences):
            for tag in _CASHTAG.findall(post)[1:2]:
                message = msg(
                    "X takes one cashtag in a post. Remove the $ from {words}.", words=tag
                )
                yield format_finding("error", "cashtag", message, tag)

    def first_post(self, text: str) -> str:
        return split_thread(text[:1000], premium=False)[0]

    def prompt_variables(self, request: CaptionRequest) -> dict[str, str]:
        length = _LONG_POST if request.premium else _THREAD
        if request.one_post_limit:
            length = _ONE_POST.format(aim=request.one_post_limit - _MISCOUNT)
        return {"length": f"{length} Stay shorter when the brief is thin."}

    def fit(self, premium: bool) -> str:
        most = "about 1,000 characters at most." if premium else "four posts at most."
        return (
            f"the first 280 characters stand alone, status included; at most two hashtags; {most}"
        )

    def builtin_room(self, request: CaptionRequest, frame: int) -> int:
        if request.one_post_limit:
            return request.one_post_limit - frame - _SPACING
        return 900 if request.premium else 680

    def split(self, text: str, preferences: Preferences, source: str | None = None) -> list[str]:
        link = source if preferences.x_source_link else None
        return split_thread(text, premium=preferences.x_premium, link=link)

    def split_round_up(self, text: str, preferences: Preferences) -> list[str]:
        """A post can be shared alone, so it holds one story, with its status and its credit."""
        if preferences.x_premium or preferences.x_one_post_limit:
            return self.split(text, preferences)
        return split_at_paragraphs(text)

    def round_up_findings(self, text: str, preferences: Preferences) -> Iterator[Finding]:
        if preferences.x_premium or preferences.x_one_post_limit:
            return
        posts = split_at_paragraphs(text)
        if len(posts) > THREAD_LIMIT:
            message = msg("The thread runs past {limit} posts. Shorten it.", limit=THREAD_LIMIT)
            yield format_finding("error", "too_long", message)
        for number, post in enumerate(posts, 1):
            if (over := weighted_length(post) - POST_LIMIT) > 0:
                message = msg(
                    "Post {number} of the thread is too long, by {over}.", number=number, over=over
                )
                yield format_finding("error", f"post_{number}_too_long", message)

    def holds_every_story(self, preferences: Preferences) -> bool:
        return not preferences.x_one_post_limit

    def story_room(self, count: int, preferences: Preferences) -> int:
        if preferences.x_premium:
            return super().story_room(count, preferences)
        tags = sum(len(tag) + 1 for tag in preferences.fixed_hashtags[: self.hashtag_limit])
        one_post = preferences.x_one_post_limit
        return one_post - _OPENER if one_post else POST_LIMIT - tags

    def carrying(self, parts: list[str], link: str, preferences: Preferences) -> list[str]:
        return ending_with(parts, link, premium=preferences.x_premium)

    def takes_pictures(self, preferences: Preferences) -> bool:
        return preferences.x_attach_card

    def price(self, parcel: Parcel, preferences: Preferences) -> float:
        """X bills each post, far more for one with a link, and each alt text."""
        posts = sum(
            preferences.x_link_post_price if find_urls(part) else preferences.x_post_price
            for part in parcel.parts
        )
        alt_texts = sum(bool(picture.alt_text) for picture in parcel.pictures)
        return round(posts + alt_texts * preferences.x_alt_text_price, 6)

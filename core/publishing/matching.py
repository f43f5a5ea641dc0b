"""Recognises our text in what a platform shows."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from difflib import SequenceMatcher

from core.contracts.publishing import LivePost

# Platforms give times in whole seconds.
TIME_SLACK = timedelta(seconds=2)
# A list is read from this far back, in case the platform's clock cannot be told from ours.
READ_MARGIN = timedelta(minutes=5)
# Shares of words in common. Past them, a person is asked: that is cheap, and a double is not.
REWRITTEN = 0.8
EDITED = 0.5

_SHORT_LINK = r"\bt\.co/\w+"
_LEADING_MENTIONS = re.compile(r"^(?:@\w+ )+")


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFC", text).casefold().replace("\ufe0f", "")
    text = " ".join(re.sub("https?://", "", text).split())
    # X puts the people whom the parent mentions in front of a reply.
    return _LEADING_MENTIONS.sub("", text)


def same_text(sent: str, shown: str) -> bool:
    """Instagram may read a caption back without its @ signs."""
    return _same(sent, shown) or _same(sent.replace("@", ""), shown.replace("@", ""))


def _same(sent: str, shown: str) -> bool:
    """A t.co link that the platform did not expand stands for any link, or for attached media."""
    sent, shown = _plain(sent), _plain(shown)
    without_media = re.sub(f" {_SHORT_LINK}$", "", shown)
    patterns = (
        r"\S+".join(map(re.escape, re.split(_SHORT_LINK, form))) for form in (shown, without_media)
    )
    return any(re.fullmatch(pattern, sent) for pattern in patterns)


def resembles(sent: str, shown: str) -> bool:
    """It could be ours, cut short or rewritten by the platform in a way that we do not know."""
    ours, theirs = _words(sent), _words(shown)
    return _alike(ours[: len(theirs)] if "…" in shown[-40:] else ours, theirs, REWRITTEN)


def recalls(draft: str, shown: str) -> bool:
    """It could be this draft after an editor's changes."""
    return _alike(_words(draft), _words(shown), EDITED)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(_SHORT_LINK, "", _plain(text)))


def _alike(ours: list[str], theirs: list[str], share: float) -> bool:
    words = SequenceMatcher(None, ours, theirs, autojunk=False)
    return bool(ours) and words.quick_ratio() >= share and words.ratio() >= share


def candidates(
    posts: Iterable[LivePost], parent: str | None, sending_at: datetime, taken: Collection[str]
) -> list[LivePost]:
    """The posts that a request sent at `sending_at` could have made, oldest first.

    One that names no parent may still have one: a missing field proves nothing.
    """
    possible = (
        post
        for post in posts
        if post.parent in (parent, None)
        and post.created_at >= sending_at - TIME_SLACK
        and post.id not in taken
    )
    return sorted(possible, key=lambda post: post.created_at)

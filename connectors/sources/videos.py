"""The YouTube video that an article embeds, which is most often the game's trailer."""

import re

from connectors.sources.markup import Element

_WATCH_URL = "https://www.youtube.com/watch?v={}"

_PLAYER = re.compile(
    r"(?:https?:)?//(?:www\.)?youtube(?:-nocookie)?\.com/embed/(?!videoseries|live_stream)"
    r"([\w-]{11})(?![\w-])",
    re.ASCII,
)
_IN_THE_TEXT = "[not(ancestor::aside or ancestor::nav or ancestor::footer)]"


def embedded_video(root: Element, around: str = "") -> str:
    """Its link, or "". Lazy players keep their address in an attribute of their own."""
    players = root.xpath(f"{around}//iframe{_IN_THE_TEXT}/@*")
    ids = root.xpath(f"{around}//lite-youtube{_IN_THE_TEXT}/@videoid")
    addresses = [*players, *(f"//youtube.com/embed/{each}" for each in ids)]
    found = next(filter(None, map(_PLAYER.match, addresses)), None)
    return _WATCH_URL.format(found[1]) if found else ""

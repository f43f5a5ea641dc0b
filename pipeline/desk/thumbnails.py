"""Small pictures for lists of cards and of stories.

A story's is fetched in the background, so that the list never waits. It comes through Warta's
guarded client: an editor's browser never calls an address from a feed.
"""

from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from sqlalchemy.exc import NoResultFound

from connectors.sources.pictures import fetch_picture
from core.card.pictures import thumbnail
from pipeline.desk import drafts
from pipeline.news import collecting
from pipeline.newsroom import Newsroom

STORY_SIZE = (224, 144)
CARD_SIZE = (432, 540)
KEPT = 1000

_pool = ThreadPoolExecutor(4, "thumbnails")


def of_card(room: Newsroom, blob: str) -> bytes | None:
    """None where retention has dropped the card's file."""
    with suppress(NoResultFound):
        return _of_stored(room, blob)
    return None


def ready(room: Newsroom, url: str | None) -> str | None:
    """A `data:` address, once it is fetched. A picture that cannot be had is simply left out."""
    if url and (small := _started(room, url)).done() and not small.exception():
        return small.result()
    return None


def are_coming(room: Newsroom, urls: Iterable[str | None]) -> bool:
    started = [_started(room, url) for url in urls if url]
    return not all(small.done() for small in started)


@lru_cache(maxsize=100)
def _of_stored(room: Newsroom, blob: str) -> bytes:
    return thumbnail(drafts.file(room, blob), CARD_SIZE)


@lru_cache(maxsize=KEPT)
def _started(room: Newsroom, url: str) -> Future[str]:
    return _pool.submit(_fetch, room, url)


def _fetch(room: Newsroom, url: str) -> str:
    jpeg = thumbnail(fetch_picture(url, collecting.trusted_hosts(room)), STORY_SIZE, crop=True)
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"

"""Small pictures for the list of stories, fetched in the background so that it never waits.

They come through Warta's guarded client: an editor's browser never calls an address from a feed.
"""

from base64 import b64encode
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from PIL import ImageOps

from connectors.sources.pictures import fetch_picture
from core.card.pictures import encode_jpeg, open_art
from pipeline.news import collecting
from pipeline.newsroom import Newsroom

SIZE = (224, 144)
KEPT = 1000

_pool = ThreadPoolExecutor(4, "thumbnails")


def ready(room: Newsroom, url: str | None) -> str | None:
    """A `data:` address, once it is fetched. A picture that cannot be had is simply left out."""
    if url and (small := _started(room, url)).done() and not small.exception():
        return small.result()
    return None


def are_coming(room: Newsroom, urls: Iterable[str | None]) -> bool:
    started = [_started(room, url) for url in urls if url]
    return not all(small.done() for small in started)


@lru_cache(maxsize=KEPT)
def _started(room: Newsroom, url: str) -> Future[str]:
    return _pool.submit(_fetch, room, url)


def _fetch(room: Newsroom, url: str) -> str:
    art = open_art(fetch_picture(url, collecting.trusted_hosts(room)))
    jpeg = encode_jpeg(ImageOps.fit(art, SIZE))
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"

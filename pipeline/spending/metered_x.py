"""Puts the prices and the caps around each call to X."""

from collections.abc import Iterator
from contextlib import contextmanager

from connectors.billing import XMeter, XUse
from pipeline.newsroom import Newsroom
from pipeline.spending import caps


def meter(room: Newsroom, *, refusable: bool, draft_id: int | None = None) -> XMeter:
    @contextmanager
    def metered(use: XUse) -> Iterator[XUse]:
        purpose = "x_post" if use.deletions or use.alt_texts else "x_read"
        most = _dollars(room, use)
        with caps.paying(room, purpose, most, draft_id=draft_id, refusable=refusable) as cost:
            yield use
            cost.dollars = _dollars(room, use)

    return metered


def _dollars(room: Newsroom, use: XUse) -> float:
    prices = room.preferences()
    return (
        use.posts_read * prices.x_read_price
        + use.own_posts_read * prices.x_own_read_price
        + use.users_read * prices.x_user_read_price
        + use.deletions * prices.x_delete_price
        + use.alt_texts * prices.x_alt_text_price
    )

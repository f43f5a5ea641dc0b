from datetime import UTC, datetime

from sqlalchemy import select

from connectors.sources.documents import read_document
from core.contracts.items import FetchOrder, Target
from pipeline.news.collecting import collect
from pipeline.store.items import Item

NOW = datetime(2026, 12, 25, 5, tzinfo=UTC)
FEED_URL = "https://pixelwire.example/feed"


def read(data, url=FEED_URL):
    data = data.encode() if isinstance(data, str) else data
    return read_document(data, url, Target(address=url), NOW).items


def fetch(room, **order):
    return collect(room, FetchOrder(**order), lambda done, total: None)


def stored(room):
    with room.db.read() as session:
        return list(session.scalars(select(Item).order_by(Item.id)))

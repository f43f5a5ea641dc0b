"""What screening has worked out about each item, so that none is embedded twice."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import numpy as np
from sqlalchemy import JSON, ColumnElement, ForeignKey, LargeBinary, Select, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.stories.news_item import NewsItem, news_time
from core.text.hashing import digest
from pipeline.store.base import Table
from pipeline.store.batches import batches
from pipeline.store.database import upsert
from pipeline.store.items import Item


class ItemFeatures(Table):
    __tablename__ = "item_readings"

    item_id: Mapped[int] = mapped_column(
        ForeignKey("items.id", ondelete="CASCADE"), primary_key=True
    )
    at: Mapped[datetime] = mapped_column(index=True)
    pasted: Mapped[bool] = mapped_column(default=False)
    # The item's `changed_at` when its story was last summed up.
    seen_change: Mapped[datetime | None]
    # The rest can be worked out again.
    made_from: Mapped[str] = mapped_column(default="")  # hash of the model's name and the text
    vector: Mapped[bytes | None] = mapped_column(LargeBinary)  # little-endian float16
    kinds: Mapped[list[float] | None] = mapped_column(JSON(none_as_null=True))


def _joined() -> Select[Item, ItemFeatures]:
    return select(Item, ItemFeatures).outerjoin(ItemFeatures, ItemFeatures.item_id == Item.id)


def _load(session: Session, query: Select[Item, ItemFeatures], model: str | None) -> list[NewsItem]:
    """With a `model`, each gets the vector that this model made of its present text, if any."""
    reports = []
    for item, reading in session.execute(query):
        at = reading.at if reading else news_time(item.raw.published, item.first_seen)
        report = NewsItem(item.id, item.raw, at, item.story_id, edited=item.unedited is not None)
        if reading:
            report.pasted = reading.pasted
            report.kinds = np.array(reading.kinds, np.float32) if reading.kinds else None
            if model and reading.vector and reading.made_from == digest(model, report.gist):
                report.vector = np.frombuffer(reading.vector, "<f2").astype(np.float32)
        reports.append(report)
    return reports


def unplaced(session: Session, model: str | None) -> list[NewsItem]:
    return _load(session, _joined().where(Item.story_id.is_(None)).order_by(Item.id), model)


def changed(session: Session, since: datetime, model: str | None) -> dict[NewsItem, datetime]:
    """Placed items whose text has changed, and when it did."""
    unseen: ColumnElement[bool] = ItemFeatures.seen_change.is_distinct_from(Item.changed_at)
    query = _joined().where(Item.changed_at > since, unseen)
    times = {item.id: item.changed_at or since for item, _ in session.execute(query)}
    reports = _load(session, query, model)
    return {each: times[each.id] for each in reports if each.story and each.id in times}


def between(
    session: Session, start: datetime, end: datetime, limit: int, model: str | None
) -> list[NewsItem]:
    """The latest placed items of that time."""
    query = select(Item, ItemFeatures).join(ItemFeatures, ItemFeatures.item_id == Item.id)
    query = query.where(ItemFeatures.at.between(start, end), Item.story_id.is_not(None))
    return _load(session, query.order_by(ItemFeatures.at.desc()).limit(limit), model)


def of_stories(
    session: Session, story_ids: Iterable[int], model: str | None = None
) -> dict[int, list[NewsItem]]:
    found: dict[int, list[NewsItem]] = {story_id: [] for story_id in story_ids}
    for batch in batches(list(found)):
        query = _joined().where(Item.story_id.in_(batch))
        for report in _load(session, query.order_by(Item.id), model):
            found[report.story or 0].append(report)
    return found


def save(session: Session, reports: Sequence[NewsItem], model: str | None) -> None:
    rows = [
        {
            "item_id": report.id,
            "at": report.at,
            "made_from": digest(model, report.gist),
            "vector": None if report.vector is None else report.vector.astype("<f2").tobytes(),
            "kinds": None if report.kinds is None else [round(float(k), 4) for k in report.kinds],
        }
        for report in reports
    ]
    insert = upsert(session, ItemFeatures)
    fresh = {name: insert.excluded[name] for name in ("made_from", "vector", "kinds")}
    session.execute(insert.on_conflict_do_update(index_elements=["item_id"], set_=fresh), rows)


def mark_pasted(session: Session, item_id: int, at: datetime) -> None:
    insert = upsert(session, ItemFeatures).values(item_id=item_id, at=at, pasted=True)
    fresh = {"at": at, "pasted": True}
    session.execute(insert.on_conflict_do_update(index_elements=["item_id"], set_=fresh))

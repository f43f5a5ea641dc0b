"""Results as the command line gives them. Scripts rely on these keys."""

from datetime import datetime

from sqlalchemy import select

from core.contracts.base import Contract, Platform
from core.contracts.publishing import DeliveryKind
from pipeline.newsroom import Newsroom
from pipeline.store.delivery_tables import Delivery
from pipeline.store.post_results import IS_LIVE, Reading


class ResultRecord(Contract):
    draft_id: int
    platform: Platform
    views: int | None
    likes: int | None
    comments: int | None
    shares: int | None
    read_at: datetime | None


def every_record(room: Newsroom, kind: DeliveryKind = DeliveryKind.POST) -> list[ResultRecord]:
    """Each live post with its newest reading, the newest draft first."""
    figures = (Reading.views, Reading.likes, Reading.comments, Reading.shares, Reading.read_at)
    query = (
        select(Delivery.id, Delivery.draft_id, Delivery.platform, *figures)
        .outerjoin(Reading, Reading.delivery_id == Delivery.id)
        .where(IS_LIVE, Delivery.kind == kind)
        .order_by(Delivery.draft_id.desc(), Delivery.id, Reading.read_at)
    )
    with room.db.read() as session:
        newest = {row.id: row for row in session.execute(query)}
    return [ResultRecord.model_validate(row, from_attributes=True) for row in newest.values()]

"""Each delivery's history. Rows are added, and never changed or removed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.publishing import EventKind
from core.messages import Message
from pipeline.store.base import Table


class DeliveryEvent(Table):
    __tablename__ = "delivery_events"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)  # rises with time, across all deliveries
    delivery_id: Mapped[int] = mapped_column(ForeignKey("deliveries.id"), index=True)
    kind: Mapped[EventKind]
    at: Mapped[datetime | None]  # None: it predates the history, and its time was not kept
    person: Mapped[str | None]  # None: Warta did it, or the name was not kept
    cause: Mapped[Message | None]  # in Warta's words
    text: Mapped[str] = mapped_column(default="")  # in the person's: a reason, correction or link
    due_at: Mapped[datetime | None]  # the time that it was scheduled for


def of_deliveries(session: Session, ids: Collection[int]) -> dict[int, list[DeliveryEvent]]:
    """Oldest first."""
    found = defaultdict(list)
    query = select(DeliveryEvent).where(DeliveryEvent.delivery_id.in_(ids))
    for event in session.scalars(query.order_by(DeliveryEvent.id)):
        found[event.delivery_id].append(event)
    return found

"""The processes that run workflows, and their heartbeats."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from pipeline.store.base import Table

DEAD_AFTER_SECONDS = 12


class Worker(Table):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)  # its DBOS executor id
    seen_at: Mapped[datetime]
    stopped: Mapped[bool] = mapped_column(default=False)


def everyone(session: Session) -> list[Worker]:
    return list(session.scalars(select(Worker)))

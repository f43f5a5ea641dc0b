"""The ledger of paid calls."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from pipeline.store.base import Table


class Charge(Table):
    __tablename__ = "charges"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(index=True)
    purpose: Mapped[str]  # an agent's name, "art", "x_post" or "x_read"
    model: Mapped[str] = mapped_column(default="")
    draft_id: Mapped[int | None] = mapped_column(index=True)
    dollars: Mapped[float]  # what was reserved, until it is settled
    input_tokens: Mapped[int] = mapped_column(default=0)
    output_tokens: Mapped[int] = mapped_column(default=0)


class Totals(NamedTuple):
    calls: int
    input_tokens: int
    output_tokens: int
    dollars: float


def dollars_since(session: Session, start: datetime) -> float:
    return session.scalar(select(func.sum(Charge.dollars)).where(Charge.at >= start)) or 0


def totals(session: Session, start: datetime, end: datetime) -> Totals:
    columns = (Charge.input_tokens, Charge.output_tokens, Charge.dollars)
    query = select(func.count(), *(func.coalesce(func.sum(column), 0) for column in columns))
    return Totals._make(session.execute(query.where(Charge.at >= start, Charge.at < end)).one())


def of_draft(session: Session, draft_id: int) -> list[Charge]:
    query = select(Charge).where(Charge.draft_id == draft_id).order_by(Charge.id)
    return list(session.scalars(query))

"""The ledger of paid calls."""

from datetime import datetime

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


def dollars_since(session: Session, start: datetime) -> float:
    return session.scalar(select(func.sum(Charge.dollars)).where(Charge.at >= start)) or 0


def since(session: Session, start: datetime) -> list[Charge]:
    return list(session.scalars(select(Charge).where(Charge.at >= start).order_by(Charge.at)))


def of_draft(session: Session, draft_id: int) -> list[Charge]:
    query = select(Charge).where(Charge.draft_id == draft_id).order_by(Charge.id)
    return list(session.scalars(query))

"""Daily and monthly caps. Money is reserved before a call and settled after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import update
from sqlalchemy.orm import Session

from connectors.billing import Cost, MaybeCharged
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store import ledger
from pipeline.store.database import lock
from pipeline.store.ledger import Charge

WARN_AT = 0.8


class CapReached(WartaError):
    pass


@dataclass(frozen=True)
class Budget:
    name: Message
    start: datetime
    spent: float
    cap: float

    def allows(self, dollars: float) -> bool:
        return dollars == 0 or round(self.spent + dollars, 6) <= self.cap

    @property
    def is_low(self) -> bool:
        return self.spent > 0 and self.spent >= self.cap * WARN_AT

    @property
    def summary(self) -> Message:
        return msg(
            "US${spent} of the {name} cap of US${cap} is spent.",
            spent=f"{self.spent:.2f}",
            name=self.name,
            cap=f"{self.cap:.2f}",
        )


def budgets(room: Newsroom, session: Session) -> list[Budget]:
    """Today's and this month's, in the outlet's zone."""
    preferences = room.preferences()
    today = room.now().astimezone(preferences.zone)
    today = today.replace(hour=0, minute=0, second=0, microsecond=0)
    periods = [
        (msg("daily"), today, preferences.daily_cap),
        (msg("monthly"), today.replace(day=1), preferences.monthly_cap),
    ]
    return [
        Budget(name, start, ledger.dollars_since(session, start), cap)
        for name, start, cap in periods
    ]


def refusal(room: Newsroom, session: Session, dollars: float) -> Message | None:
    for budget in budgets(room, session):
        if not budget.allows(dollars):
            return msg(
                "{summary} This needs up to US${dollars} more. Raise the cap in Settings.",
                summary=budget.summary,
                dollars=f"{dollars:.3f}",
            )
    return None


def reserve(
    room: Newsroom,
    session: Session,
    purpose: str,
    dollars: float,
    *,
    draft_id: int | None = None,
    model: str = "",
    refusable: bool = True,
) -> Charge:
    """Raises CapReached. A reservation that is never settled counts as spent."""
    lock(session, "spend")
    if refusable and (reason := refusal(room, session, dollars)):
        raise CapReached(reason)
    charge = Charge(at=room.now(), purpose=purpose, model=model, draft_id=draft_id, dollars=dollars)
    session.add(charge)
    session.flush()
    return charge


@contextmanager
def paying(
    room: Newsroom,
    purpose: str,
    most: float,
    *,
    draft_id: int | None = None,
    model: str = "",
    refusable: bool = True,
) -> Iterator[Cost]:
    """Around each billed call. It counts as `most` until its answer says otherwise, so a lost
    answer counts in full and a refusal not at all. Raises CapReached where it is `refusable`.
    """
    with room.db.write() as session:
        charge = reserve(
            room, session, purpose, most, draft_id=draft_id, model=model, refusable=refusable
        )
    cost = Cost(most)
    try:
        yield cost
    except WartaError as error:
        if not isinstance(error, MaybeCharged):
            cost = Cost(0)
        raise
    finally:
        if cost != Cost(most):
            with room.db.write() as session:
                session.execute(update(Charge).where(Charge.id == charge.id).values(asdict(cost)))


def warn_when_low(room: Newsroom) -> None:
    with room.db.write() as session:
        for budget in budgets(room, session):
            if budget.is_low:
                key = f"spend:{budget.name}:{budget.start.date()}:{budget.cap}"
                notify(room, session, key, budget.summary)

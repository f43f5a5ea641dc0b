"""The outlet's day at a glance."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import select

from core.contracts.drafts import DraftState
from core.contracts.publishing import DeliveryKind, DeliveryState
from pipeline.newsroom import Newsroom
from pipeline.spending import caps
from pipeline.store import delivery_search
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

# Naming the states lets the query use the index on state and time.
_ON_THE_DAY = [state for state in DeliveryState if state is not DeliveryState.CANCELLED]


@dataclass(frozen=True)
class Post:
    draft_id: int
    title: str
    state: DraftState


@dataclass(frozen=True)
class Slot:
    at: datetime
    post: Post | None  # None: one of the outlet's posting times, still free


@dataclass(frozen=True)
class Day:
    slots: list[Slot]
    in_trouble: int
    coming: int
    spent: float
    cap: float

    def count(self, *states: DraftState) -> int:
        return len({s.post.draft_id for s in self.slots if s.post and s.post.state in states})


def day(room: Newsroom) -> Day:
    preferences, now = room.preferences(), room.now()
    zone = preferences.zone
    start = datetime.combine(now.astimezone(zone).date(), time(), zone)
    query = (
        select(Delivery.due_at, Draft.id, Draft.title, Draft.state)
        .join(Draft)
        .where(
            Delivery.state.in_(_ON_THE_DAY),
            Delivery.due_at >= start,
            Delivery.due_at < start + timedelta(days=1),
            Delivery.kind == DeliveryKind.POST,
        )
        .order_by(Delivery.due_at)
    )
    with room.db.read() as session:
        taken: dict[int, Slot] = {}
        for due_at, draft_id, title, state in session.execute(query):
            taken[draft_id] = Slot(due_at, Post(draft_id, title, state))
        in_trouble = len(delivery_search.drafts_in_trouble(session))
        coming = len(delivery_search.drafts_coming(session))
        budget = caps.budgets(room, session)[0]
    times = {datetime.combine(start.date(), slot, zone) for slot in preferences.slots}
    free = [Slot(at, None) for at in times - {slot.at for slot in taken.values()} if at > now]
    slots = sorted([*taken.values(), *free], key=lambda slot: slot.at)
    return Day(slots, in_trouble, coming, budget.spent, budget.cap)

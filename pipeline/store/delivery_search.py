"""Finds deliveries for the Published page. Each query stays quick however many there are."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session, aliased

from core.contracts.drafts import DraftState
from core.contracts.publishing import FROM_REVIEW, DeliveryState, EventKind
from core.text import search_words
from pipeline.store import search_index
from pipeline.store.delivery_events import DeliveryEvent
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.manual_tasks import ManualTask

BATCH = 500
_TROUBLE = (DeliveryState.FAILED, DeliveryState.HELD, DeliveryState.UNKNOWN)
_COMING = (DeliveryState.SCHEDULED, DeliveryState.QUEUED, DeliveryState.SENDING)
_GOING_OUT = (
    EventKind.APPROVED,
    EventKind.OUTBOX,
    EventKind.PART_POSTED,
    EventKind.POSTED,
    EventKind.MARKED,
)


def last_event(session: Session) -> int | None:
    return session.scalar(select(func.max(DeliveryEvent.id)))


def last_change(session: Session) -> datetime | None:
    return session.scalar(select(func.max(Delivery.changed_at)))


def drafts_in_trouble(session: Session) -> list[int]:
    stuck = (
        select(Delivery.draft_id)
        .join(Draft)
        .where(
            Delivery.state.in_(_TROUBLE),
            ~Delivery.dropped,
            ~Draft.discarded
            | (Delivery.state != DeliveryState.FAILED)
            | Delivery.kind.not_in(FROM_REVIEW),
        )
    )
    halves = select(Draft.id).where(Draft.state == DraftState.PARTLY_PUBLISHED)
    by_hand = select(ManualTask.draft_id).where(ManualTask.done_at.is_(None))
    found = {id for query in (stuck, halves, by_hand) for id in session.scalars(query)}
    return sorted(found, reverse=True)


def drafts_coming(session: Session) -> list[int]:
    query = select(Delivery.draft_id).where(Delivery.state.in_(_COMING)).order_by(Delivery.due_at)
    return list(dict.fromkeys(session.scalars(query)))


def drafts_in_outbox(session: Session, since: datetime) -> set[int]:
    waiting = Delivery.state == DeliveryState.OUTBOX
    return set(session.scalars(select(Delivery.draft_id).where(waiting, Delivery.due_at >= since)))


def newest_first(session: Session, search: str, before: int | None, limit: int) -> dict[int, int]:
    """Each draft's id, with its place in the list: the id of the event with which it last went
    out, or else was approved. Every word of `search` must be somewhere in the draft's record."""
    sibling, later = aliased(Delivery), aliased(DeliveryEvent)
    went_out_later = exists().where(
        sibling.draft_id == Delivery.draft_id,
        sibling.kind.in_(FROM_REVIEW),
        later.delivery_id == sibling.id,
        later.kind.in_(_GOING_OUT),
        later.id > DeliveryEvent.id,
    )
    query = (
        select(Delivery.draft_id, DeliveryEvent.id)
        .join(DeliveryEvent)
        .where(Delivery.kind.in_(FROM_REVIEW), DeliveryEvent.kind.in_(_GOING_OUT))
        .where(~went_out_later)
        .order_by(DeliveryEvent.id.desc())
        .limit(limit)
    )
    if before is not None:
        query = query.where(DeliveryEvent.id < before)
    words = search_words.typed(search)
    if search.strip() and not words:
        return {}
    for word in words:
        holder, holding = aliased(Delivery), search_index.matching(session, Delivery, [word])
        found = select(holder.draft_id).where(holder.id.in_(holding))
        query = query.where(Delivery.draft_id.in_(found))
    return {row.draft_id: row.id for row in session.execute(query)}


def batches(session: Session, search: str) -> Iterator[list[int]]:
    before = None
    while places := newest_first(session, search, before, BATCH):
        yield list(places)
        before = min(places.values())


def load(session: Session, ids: list[int]) -> list[tuple[Draft, list[Delivery], list[ManualTask]]]:
    drafts = {draft.id: draft for draft in session.scalars(select(Draft).where(Draft.id.in_(ids)))}
    sent: dict[int, list[Delivery]] = {id: [] for id in drafts}
    for delivery in session.scalars(
        select(Delivery).where(Delivery.draft_id.in_(ids)).order_by(Delivery.id)
    ):
        sent[delivery.draft_id].append(delivery)
    tasks: dict[int, list[ManualTask]] = {id: [] for id in drafts}
    for task in session.scalars(
        select(ManualTask).where(ManualTask.draft_id.in_(ids)).order_by(ManualTask.id)
    ):
        tasks[task.draft_id].append(task)
    return [(drafts[id], sent[id], tasks[id]) for id in ids if id in drafts]

"""Finds deliveries for the Published page. Each query stays quick however many there are."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.contracts.drafts import DraftState
from core.contracts.publishing import DeliveryState
from pipeline.store.deliveries import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.manual_tasks import ManualTask

BATCH = 500
_TROUBLE = (DeliveryState.FAILED, DeliveryState.HELD, DeliveryState.UNKNOWN)
_COMING = (DeliveryState.SCHEDULED, DeliveryState.QUEUED, DeliveryState.SENDING)


def last_change(session: Session) -> datetime | None:
    return session.scalar(select(func.max(Delivery.changed_at)))


def drafts_in_trouble(session: Session) -> list[int]:
    stuck = (
        select(Delivery.draft_id)
        .join(Draft)
        .where(
            Delivery.state.in_(_TROUBLE),
            ~Draft.discarded | (Delivery.state != DeliveryState.FAILED),
        )
    )
    halves = select(Draft.id).where(Draft.state == DraftState.PARTLY_PUBLISHED)
    by_hand = select(ManualTask.draft_id).where(ManualTask.done_at.is_(None))
    found = {id for query in (stuck, halves, by_hand) for id in session.scalars(query)}
    return sorted(found, reverse=True)


def drafts_coming(session: Session) -> list[int]:
    query = select(Delivery.draft_id).where(Delivery.state.in_(_COMING)).order_by(Delivery.due_at)
    return list(dict.fromkeys(session.scalars(query)))


def draft_ids(session: Session, search: str, before: int | None, limit: int) -> list[int]:
    """Newest first. Every word of `search` must be in a title, a text or an approver's name."""
    query = select(Delivery.draft_id).distinct().order_by(Delivery.draft_id.desc()).limit(limit)
    if before is not None:
        query = query.where(Delivery.draft_id < before)
    for word in search.replace("\0", " ").casefold().split():
        query = query.where(Delivery.search_text.contains(word, autoescape=True))
    return list(session.scalars(query))


def batches(session: Session, search: str) -> Iterator[list[int]]:
    before = None
    while ids := draft_ids(session, search, before, BATCH):
        yield ids
        before = ids[-1]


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

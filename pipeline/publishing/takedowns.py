"""How far a takedown has come, and what is left for a person to delete."""

from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.publishing import DeliveryState, EventKind, TaskKind
from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.publishing import dispatch
from pipeline.store import manual_tasks
from pipeline.store.delivery_tables import Delivery
from pipeline.store.manual_tasks import ManualTask


def ask(room: Newsroom, session: Session, delivery: Delivery, by: str, reason: str = "") -> None:
    """Sets a worker to deleting a live post. Asking while one is at it adds nothing."""
    if delivery.being_taken_down and not delivery.needs_person:
        return
    now = room.now()
    if delivery.retracted_by is None:
        delivery.retracted_by, delivery.retraction_reason = by, reason
    delivery.log(EventKind.TAKEDOWN_ASKED, now, by, text=reason)
    state = DeliveryState.FAILED if delivery.partly_posted else DeliveryState.POSTED
    delivery.place(state, now, msg("It is being taken down."))
    delivery.setbacks = 0
    for task in manual_tasks.still_open(session, delivery.id, TaskKind.CORRECTION):
        task.done_at = now  # the post is to be deleted, not corrected
    dispatch.wake(room, session, delivery, now)


def finish(session: Session, delivery: Delivery, now: datetime, by: str | None = None) -> None:
    """`by` deleted it by hand. A post that is gone needs no correction."""
    delivery.move(DeliveryState.RETRACTED, now, by=by)
    moot = manual_tasks.still_open(session, delivery.id, TaskKind.DELETION, TaskKind.CORRECTION)
    for task in moot:
        task.done_at = now


def hand_over(session: Session, delivery: Delivery, now: datetime, cause: Message) -> Message:
    """Leaves one task that holds the text of each part that is still live."""
    assert delivery.retracted_by is not None
    reason = msg(
        "Warta could not delete the post: {cause} Delete it in the {platform} app.",
        cause=cause,
        platform=delivery.platform.label,
    )
    delivery.wake_at, delivery.error = None, reason
    delivery.log(EventKind.TAKEDOWN_REFUSED, now, cause=cause)
    task = next(iter(manual_tasks.still_open(session, delivery.id, TaskKind.DELETION)), None)
    task = task or ManualTask.about(delivery, TaskKind.DELETION, reason, delivery.retracted_by, now)
    parts, left = delivery.parcel.parts, delivery.progress.live_parts
    task.instruction = reason
    task.text = "\n\n".join(parts[index] for index in left) if len(parts) > 1 else ""
    task.post_url = delivery.post_url if 0 in left else None
    session.add(task)
    return reason

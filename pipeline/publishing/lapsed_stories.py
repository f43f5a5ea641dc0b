"""A Story leaves the account after a day, and then needs no deleting or correcting."""

from sqlalchemy import select

from core.contracts.publishing import DeliveryKind, TaskKind
from pipeline.drafts import draft_state
from pipeline.newsroom import Newsroom
from pipeline.publishing import takedowns
from pipeline.store import deliveries, manual_tasks
from pipeline.store.delivery_tables import Delivery
from pipeline.store.manual_tasks import ManualTask


def close_tasks(room: Newsroom) -> None:
    """A periodic job."""
    now = room.now()
    to_do = select(ManualTask.delivery_id).where(ManualTask.done_at.is_(None))
    query = select(Delivery).where(Delivery.kind == DeliveryKind.STORY, Delivery.id.in_(to_do))
    with room.db.read() as session:
        lapsed = [story.id for story in session.scalars(query) if story.has_lapsed(now)]
    for story_id in lapsed:
        with room.db.write() as session:
            draft, story = deliveries.locked(session, story_id)
            if story.being_taken_down:
                takedowns.finish(session, story, now)
            for task in manual_tasks.still_open(session, story_id, TaskKind.CORRECTION):
                task.done_at = story.changed_at = now
            draft_state.refresh(room, session, draft)

"""A post is held only when it falls due, which may be hours after its story was denied."""

from sqlalchemy.orm import Session

from core.contracts.changes import Change
from core.contracts.publishing import FROM_REVIEW, DeliveryState
from core.messages import Message, msg
from core.text.hashing import digest
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.notices import notify
from pipeline.store import delivery_search
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft


def warn_of_holds(room: Newsroom) -> None:
    with room.db.read() as session:
        found = problems(session)
    for key, problem in found.items():
        with room.db.write() as session:
            notify(room, session, key, problem, link="/published")


def problems(session: Session) -> dict[str, Message]:
    """By the key of each one's notice: one for a draft and a report, whatever its platforms."""
    return {
        f"overtaken:{draft.id}:{digest(change.words)}": msg(
            "“{title}” is scheduled, but will be held at its time. {change}",
            title=draft.title,
            change=change.message,
        )
        for draft, sent, _ in delivery_search.load(session, delivery_search.drafts_coming(session))
        for delivery in sent
        if (change := change_since_approval(session, draft, delivery))
    }


def change_since_approval(session: Session, draft: Draft, delivery: Delivery) -> Change | None:
    """What will hold a scheduled post, if anything."""
    if delivery.state is DeliveryState.SCHEDULED and delivery.kind in FROM_REVIEW:
        return screening.overtaking(session, draft, delivery.decided_at)
    return None

"""A model's results that came too late to go into their draft. They were paid for, so they stay.

Each is a revision with a number below zero. It can be restored like any other, but it is no step
in the draft's own line of revisions, so it disturbs neither an approval nor anyone's typing.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Part
from core.contracts.drafts import DraftContent
from pipeline.newsroom import Newsroom
from pipeline.store.drafts import Draft, Revision


def add(
    room: Newsroom, session: Session, draft: Draft, part: Part, content: DraftContent, author: str
) -> None:
    """Call it under the draft's lock."""
    session.add(
        Revision(
            draft_id=draft.id,
            number=-1 - len(of_draft(session, draft.id)),
            part=part,
            author=author,
            by_hand=False,
            created_at=room.now(),
            content=content,
        )
    )


def of_draft(session: Session, draft_id: int) -> list[Revision]:
    """Newest first."""
    query = select(Revision).where(Revision.draft_id == draft_id, Revision.number < 0)
    return list(session.scalars(query.order_by(Revision.number)))

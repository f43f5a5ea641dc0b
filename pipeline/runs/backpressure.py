"""When automatic work must wait for the queues or the editors to catch up."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from core.contracts.base import Part, Stage
from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.spending import caps
from pipeline.store import drafts, tasks

_COLLECTING = (Stage.SCRAPE, Stage.SCREEN)
_DRAFTING = (*map(Stage, Part), Stage.EDITOR)


def polling_held(room: Newsroom, session: Session) -> Message | None:
    """A full review pile does not stop polling: feeds forget, so news would be dropped."""
    return _full_queue(room, session, _COLLECTING)


def drafting_held(room: Newsroom, session: Session) -> Message | None:
    pile = drafts.count(session, drafts.UNDECIDED)
    if pile >= room.preferences().review_limit:
        return msg("{count} drafts are waiting for review.", count=pile)
    return _full_queue(room, session, _DRAFTING) or caps.refusal(room, session, 0.001)


def _full_queue(room: Newsroom, session: Session, stages: Collection[Stage]) -> Message | None:
    for stage, depth in tasks.depths(session).items():
        if stage in stages and depth >= room.environment.queue_limit:
            return msg("{count} tasks are waiting at {stage}.", count=depth, stage=stage.label)
    return None

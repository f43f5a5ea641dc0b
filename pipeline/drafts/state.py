"""Keeps a draft's stored state true to its tasks and deliveries."""

from sqlalchemy.orm import Session

from core.contracts.drafts import DraftState
from core.contracts.work import OPEN_STATES
from core.draft_rules import state_of
from core.messages import msg
from pipeline.newsroom import Newsroom
from pipeline.notices import REMEMBERED_FOR, notify
from pipeline.runs import files as run_files
from pipeline.store import deliveries, drafts, tasks
from pipeline.store.drafts import Draft


def refresh(room: Newsroom, session: Session, draft: Draft) -> None:
    sent = deliveries.current(session, draft.id)
    before = draft.state
    draft.state = state_of(
        drafts.content(session, draft),
        [delivery.state for delivery in sent],
        partly_posted=any(delivery.partly_posted for delivery in sent),
        working=any(task.state in OPEN_STATES for task in tasks.of_draft(session, draft.id)),
        rejected=draft.reviewer_note is not None,
        discarded=draft.discarded,
    )
    draft.updated_at = room.now()
    is_news = not draft.sample and room.now() - draft.created_at < REMEMBERED_FOR
    if draft.state is DraftState.READY and before is not DraftState.READY and is_news:
        ready = msg("Ready for review: {title}", title=draft.title)
        notify(room, session, f"ready:{draft.id}", ready, draft_id=draft.id)
    if sent or draft.state is not before:
        run_files.rewrite_after_commit(room, session, draft.run_id)

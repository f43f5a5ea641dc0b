"""Keeps a draft's stored state true to its tasks and deliveries."""

from sqlalchemy.orm import Session

from core.contracts.drafts import DraftKind, DraftState
from core.contracts.publishing import DeliveryState
from core.draft_rules import state_of
from core.messages import msg
from core.own_posts.naming import title_of
from pipeline.newsroom import Newsroom
from pipeline.notices import REMEMBERED_FOR, notify
from pipeline.runs import run_files
from pipeline.store import deliveries, drafts, tasks
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft


def refresh(room: Newsroom, session: Session, draft: Draft) -> None:
    sent = deliveries.current(session, draft.id)
    before, content = draft.state, drafts.content(session, draft)
    if own := draft.kind is DraftKind.OWN:
        draft.title = title_of(content, room.preferences().language)
    draft.state = state_of(
        content,
        # Half a thread that an editor has chosen to leave is as published as it will be.
        [DeliveryState.POSTED if d.live and d.dropped else d.state for d in sent],
        partly_posted=any(delivery.partly_posted for delivery in sent),
        half_owed=_half_owed(sent),
        working=bool(tasks.still_open(session, draft.id)),
        rejected=draft.reviewer_note is not None,
        discarded=draft.discarded,
        own=own,
    )
    draft.updated_at = room.now()
    is_news = not (draft.sample or own) and room.now() - draft.created_at < REMEMBERED_FOR
    if draft.state is DraftState.READY and before is not DraftState.READY and is_news:
        ready = msg("Ready for review: {title}", title=draft.title)
        notify(room, session, f"ready:{draft.id}", ready, draft_id=draft.id)
    if sent or draft.state is not before:
        run_files.rewrite_after_commit(room, session, draft.run_id)


def _half_owed(posts: list[Delivery]) -> bool:
    """An outbox post is owed once its sibling was posted by hand. Beside a post that Warta sent it
    is not, since an outlet with one account may make no use of the other platform."""
    owed = {DeliveryState.CANCELLED}
    if any(post.to_outbox and post.live for post in posts):
        owed.add(DeliveryState.OUTBOX)
    return any(post.state in owed and not post.dropped for post in posts)

"""The only way to change a draft."""

from collections.abc import Set

from sqlalchemy.orm import Session

from core.contracts.drafts import DraftContent, Part
from core.contracts.research import ResearchBrief
from core.draft_rules import SENT_TO, marked, value_of
from core.messages import WartaError, msg
from pipeline.drafts import state as draft_state
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, deliveries, drafts
from pipeline.store.drafts import Draft, Revision


class StaleWrite(WartaError):
    pass


def changes_since(session: Session, draft: Draft, part: Part, base: int) -> list[Revision]:
    """The revisions after `base` that touched `part`. Changes to other parts are no conflict."""
    before = drafts.content(session, draft, base)
    changes = []
    for revision in drafts.history(session, draft.id, after=base):
        if value_of(revision.content, part) != value_of(before, part):
            changes.append(revision)
        before = revision.content
    return changes


def require_current(session: Session, draft: Draft, part: Part, base: int) -> None:
    if changes := changes_since(session, draft, part, base):
        raise StaleWrite(
            msg("{author} changed this first. Look at their version.", author=changes[-1].author)
        )


def revise(
    room: Newsroom,
    session: Session,
    draft: Draft,
    part: Part,
    content: DraftContent,
    *,
    author: str,
    by_hand: bool,
    typed: bool = False,
    remade: bool = False,
    outdated: bool = False,
    in_step: Set[Part] = frozenset(),
) -> int:
    """Adds `content`, the locked draft's current content with `part` changed, as a revision.

    Withdraws any approval. Raises while the draft is being sent, or where the part is posted.
    `remade` dates the parts made from this one, except those `in_step`; `outdated` says that it
    is itself behind.
    """
    deliveries.before_edit(session, draft.id, SENT_TO[part], room.now())
    content = marked(content, part, by_hand=by_hand, remade=remade)
    behind = content.outdated - in_step
    content = content.model_copy(update={"outdated": behind | {part} if outdated else behind})
    draft.revision += 1
    session.add(
        Revision(
            draft_id=draft.id,
            number=draft.revision,
            part=part,
            author=author,
            by_hand=by_hand,
            typed=typed,
            created_at=room.now(),
            content=content,
        )
    )
    session.flush()
    draft_state.refresh(room, session, draft)
    return draft.revision


def brief_of(session: Session, content: DraftContent) -> ResearchBrief | None:
    if content.research is None:
        return None
    return ResearchBrief.model_validate_json(blobs.get(session, content.research))


def store_brief(room: Newsroom, session: Session, brief: ResearchBrief) -> str:
    return blobs.put(session, brief.model_dump_json().encode(), room.now())

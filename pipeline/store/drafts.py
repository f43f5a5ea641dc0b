"""Drafts and their revisions. A revision is never overwritten."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import ForeignKey, Index, Select, Subquery, func, select, union_all
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Part
from core.contracts.drafts import DraftContent, DraftKind, DraftState
from core.messages import WartaError, msg
from pipeline.store.base import Table, Validated

TYPING_PAUSE = timedelta(minutes=2)
UNDECIDED = (DraftState.DRAFT, DraftState.READY, DraftState.REJECTED)


class Draft(Table):
    __tablename__ = "drafts"
    __table_args__ = (Index(None, "state", "updated_at"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[DraftKind] = mapped_column(server_default=DraftKind.STORY.value)
    # None for a round-up and an own post. `story_ids` serves every kind.
    story_id: Mapped[int | None] = mapped_column(ForeignKey("stories.id"), unique=True)
    run_id: Mapped[str] = mapped_column(index=True)
    title: Mapped[str]
    sample: Mapped[bool] = mapped_column(default=False)
    urgency: Mapped[float] = mapped_column(default=0)
    revision: Mapped[int] = mapped_column(default=1)
    state: Mapped[DraftState] = mapped_column(default=DraftState.DRAFT)
    reviewer_note: Mapped[str | None]  # set while a rejection stands
    discarded: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(index=True)
    updated_at: Mapped[datetime]


class RoundUpStory(Table):
    __tablename__ = "round_up_stories"

    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), primary_key=True)
    story_id: Mapped[int] = mapped_column(ForeignKey("stories.id"), primary_key=True, index=True)
    place: Mapped[int]


class Revision(Table):
    __tablename__ = "revisions"

    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    part: Mapped[Part | None]  # what changed; None in the first, empty revision
    author: Mapped[str]  # a person, or a model's name
    by_hand: Mapped[bool]
    typed: Mapped[bool] = mapped_column(default=False)  # saved while a person was typing
    created_at: Mapped[datetime]
    content: Mapped[DraftContent] = mapped_column(Validated(DraftContent))

    def continues(self, earlier: "Revision") -> bool:
        """The same person is still typing in the same place."""
        return (
            self.typed
            and earlier.typed
            and (self.author, self.part) == (earlier.author, earlier.part)
            and self.created_at - earlier.created_at < TYPING_PAUSE
        )


def get(session: Session, draft_id: int, *, lock: bool = False) -> Draft:
    """Every write to a draft, its approvals or its deliveries takes the lock first."""
    session.flush()
    draft = session.get(Draft, draft_id, with_for_update=lock or None, populate_existing=lock)
    if draft is None:
        raise WartaError(msg("There is no draft {id}.", id=draft_id))
    return draft


def content(session: Session, draft: Draft, number: int | None = None) -> DraftContent:
    revision = session.get(Revision, (draft.id, draft.revision if number is None else number))
    if revision is None:
        raise WartaError(
            msg("Draft {id} has no revision {number}.", id=draft.id, number=number or 0)
        )
    return revision.content


def history(session: Session, draft_id: int, after: int = 0) -> list[Revision]:
    query = select(Revision).where(Revision.draft_id == draft_id, Revision.number > after)
    return list(session.scalars(query.order_by(Revision.number)))


def story_ids(session: Session, draft: Draft) -> list[int]:
    """None for an own post, one for a story's draft, and a round-up's in their order."""
    if draft.kind is DraftKind.ROUND_UP:
        query = select(RoundUpStory.story_id).where(RoundUpStory.draft_id == draft.id)
        return list(session.scalars(query.order_by(RoundUpStory.place)))
    return [draft.story_id] if draft.story_id else []


def tellings() -> Subquery:
    """Each `draft_id` beside each `story_id` that it tells."""
    alone = select(Draft.id.label("draft_id"), Draft.story_id).where(Draft.story_id.is_not(None))
    return union_all(alone, select(RoundUpStory.draft_id, RoundUpStory.story_id)).subquery()


def drafted_stories() -> Select[int]:
    """The stories that some draft needs, so that they can be neither deleted nor merged away."""
    return select(tellings().c.story_id)


def of_story(session: Session, story_id: int) -> Draft | None:
    """The story's own draft. It may be in round-ups as well."""
    return session.scalar(select(Draft).where(Draft.story_id == story_id))


def round_up_of(session: Session, wanted: Collection[int]) -> Draft | None:
    """The one that tells just these stories, unless it was discarded."""
    query = select(Draft).join(RoundUpStory).where(RoundUpStory.story_id.in_(wanted))
    found = session.scalars(query.where(~Draft.discarded).order_by(Draft.id)).unique().all()
    return next((each for each in found if set(story_ids(session, each)) == set(wanted)), None)


def most_urgent(session: Session, states: Collection[DraftState], limit: int) -> list[Draft]:
    query = select(Draft).where(Draft.state.in_(states)).order_by(Draft.urgency.desc())
    return list(session.scalars(query.limit(limit)))


def newest(session: Session, limit: int | None) -> list[Draft]:
    return list(session.scalars(select(Draft).order_by(Draft.id.desc()).limit(limit)))


def count(session: Session, states: Collection[DraftState]) -> int:
    return session.scalar(select(func.count()).where(Draft.state.in_(states))) or 0


def of_run(session: Session, run_id: str) -> list[Draft]:
    return list(session.scalars(select(Draft).where(Draft.run_id == run_id).order_by(Draft.id)))


def last_made(session: Session, draft_id: int, part: Part) -> datetime | None:
    """When its agent last made the part."""
    made = (Revision.draft_id == draft_id) & (Revision.part == part) & ~Revision.by_hand
    not_set_aside = Revision.number > 0
    return session.scalar(select(func.max(Revision.created_at)).where(made, not_set_aside))


def last_researched(session: Session, draft: Draft, story_id: int) -> datetime | None:
    """Researching one of a round-up's stories again reads nothing new about the others."""
    if draft.kind is not DraftKind.ROUND_UP:
        return last_made(session, draft.id, Part.RESEARCH)
    made = (
        later.created_at
        for earlier, later in pairwise(history(session, draft.id))
        if not later.by_hand
        and later.content.briefs.get(story_id) != earlier.content.briefs.get(story_id)
    )
    return max(made, default=None)

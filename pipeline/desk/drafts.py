"""Looking at drafts."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Part, Platform, Stage
from core.contracts.captions import EditorReport
from core.contracts.checks import CheckResult
from core.contracts.drafts import DraftContent, DraftKind, DraftState
from core.contracts.publishing import DeliveryState
from core.contracts.research import ResearchBrief
from core.contracts.work import OPEN_STATES, TaskState
from core.draft_rules import SENT_TO
from core.messages import Message
from core.text.hashing import digest
from pipeline.drafts import draft_history
from pipeline.drafts.checks import check_context, check_parts
from pipeline.drafts.draft_history import RevisionView as RevisionView
from pipeline.drafts.revisions import brief_of, text_of, unsent_posts
from pipeline.news import filing, screening
from pipeline.newsroom import Newsroom
from pipeline.stages.remaking import Seen
from pipeline.store import blobs, deliveries, drafts, ledger, reviews, tasks, verdicts
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.reviews import Visitor

PRESENT_FOR = timedelta(seconds=20)
NEEDS_A_DECISION = (
    DraftState.HELD,
    DraftState.FAILED,
    DraftState.PARTLY_PUBLISHED,
    DraftState.READY,
)
IN_THE_MAKING = (DraftState.DRAFT, DraftState.REJECTED)


@dataclass(frozen=True)
class DraftLine:
    id: int
    title: str
    state: DraftState
    sample: bool


@dataclass(frozen=True)
class StageWork:
    """The latest task at one stage. The editor agent's has the `part` that it reads."""

    stage: Stage
    part: Part
    state: TaskState
    error: Message | None


@dataclass(frozen=True)
class Conflict:
    """A text that was not saved, because of a colleague's or a fault of its own."""

    id: int
    part: Part
    field: str  # empty for a caption
    text: str
    saved: str  # what the draft has in its place
    reason: Message | None
    author: str
    typist: str | None  # who alone may give it up; None for a model's text
    at: datetime
    passed_over_by: str | None


@dataclass(frozen=True)
class DeliveryLine:
    id: int
    platform: Platform
    name: str | Message
    state: DeliveryState
    post_url: str | None
    error: Message | None
    due_at: datetime
    live: bool


@dataclass(frozen=True)
class DraftView:
    id: int
    kind: DraftKind
    story_ids: list[int]
    run_id: str
    title: str
    sample: bool
    revision: int
    state: DraftState
    discarded: bool
    saved_at: datetime
    content: DraftContent
    brief: ResearchBrief | None
    checks: dict[Part, CheckResult]  # of each caption that is written, and of the card
    reports: dict[Part, EditorReport]  # only where the editor agent has read this very text
    work: list[StageWork]
    conflicts: list[Conflict]
    deliveries: list[DeliveryLine]
    story: DeliveryLine | None  # the latest Instagram Story
    frozen: frozenset[Part]  # posted, or perhaps posted
    unsent: frozenset[int]  # the deliveries that any change would withdraw
    reviewer_note: str | None
    follows_draft: int | None
    changes: list[Message]  # since the draft that it follows
    dollars: float

    @property
    def seen(self) -> Seen:
        return Seen(self.revision, self.unsent)

    @property
    def busy(self) -> frozenset[Part]:
        return frozenset(each.part for each in self.work if each.state in OPEN_STATES)


def queue(room: Newsroom, limit: int = 50) -> list[DraftLine]:
    """What waits for a decision, most urgent first; then what is still being made."""
    with room.db.read() as session:
        groups = (NEEDS_A_DECISION[:-1], NEEDS_A_DECISION[-1:], IN_THE_MAKING)
        found = [draft for states in groups for draft in drafts.most_urgent(session, states, limit)]
    return [_line(draft) for draft in found[:limit]]


def recent(room: Newsroom, limit: int | None = 30) -> list[DraftLine]:
    with room.db.read() as session:
        return [_line(draft) for draft in drafts.newest(session, limit)]


def waiting(room: Newsroom) -> int:
    with room.db.read() as session:
        return drafts.count(session, NEEDS_A_DECISION)


def view(room: Newsroom, draft_id: int) -> DraftView:
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        revision = drafts.history(session, draft.id, after=draft.revision - 1)[0]
        content = revision.content
        story = screening.material(session, draft.story_id) if draft.story_id else None
        follows = story.follows if story else None
        followed = filing.drafts_of(session, [follows])[follows] if follows else None
        sent_story = deliveries.current_story(session, draft.id)
        frozen = {d.platform for d in deliveries.current(session, draft.id) if d.frozen}
        return DraftView(
            id=draft.id,
            kind=draft.kind,
            story_ids=drafts.story_ids(session, draft),
            run_id=draft.run_id,
            title=draft.title,
            sample=draft.sample,
            revision=revision.number,
            state=draft.state,
            discarded=draft.discarded,
            saved_at=revision.created_at,
            content=content,
            brief=brief_of(session, content),
            checks=check_parts(content, check_context(room, session, draft)),
            reports={
                part: report
                for part, platform in PLATFORM_OF.items()
                if (report := reviews.report_on(session, draft.id, part, content.caption(platform)))
            },
            work=_work(session, draft.id),
            conflicts=_conflicts(session, draft),
            deliveries=[_delivery_line(post) for post in deliveries.current(session, draft.id)],
            story=_delivery_line(sent_story) if sent_story else None,
            frozen=frozenset(part for part in Part if SENT_TO[part] & frozen),
            unsent=unsent_posts(session, draft),
            reviewer_note=draft.reviewer_note,
            follows_draft=followed.id if followed else None,
            changes=story.changes if story else [],
            dollars=sum(charge.dollars for charge in ledger.of_draft(session, draft.id)),
        )


def pulse(room: Newsroom, draft_id: int) -> str:
    """Cheap to ask for, and changes whenever `view` would."""
    with room.db.read() as session:
        draft = drafts.get(session, draft_id)
        return digest(
            draft.revision,
            draft.state,
            _work(session, draft_id),
            _conflicts(session, draft),
            [_delivery_line(each) for each in deliveries.current_with_story(session, draft_id)],
            reviews.overriders(session, draft_id, draft.revision),
            verdicts.pulse(session, draft_id),
        )


def file(room: Newsroom, blob: str) -> bytes:
    """A card's JPEG or its art."""
    with room.db.read() as session:
        return blobs.get(session, blob)


def visit(room: Newsroom, draft_id: int, typist: str, name: str) -> list[str]:
    """Notes that this typist has the draft open, and names who else has."""
    now = room.now()
    with room.db.read() as session:
        here = reviews.visitors(session, draft_id, now - PRESENT_FOR)
    if not any(each.typist == typist and each.seen_at > now - PRESENT_FOR / 3 for each in here):
        # A full disk must not close the draft to its readers.
        with suppress(OperationalError), room.db.write() as session:
            session.merge(Visitor(draft_id=draft_id, typist=typist, name=name, seen_at=now))
    return sorted({each.name for each in here if each.typist != typist})


def history(room: Newsroom, draft_id: int) -> list[RevisionView]:
    """Newest first: the revisions, and the texts that never went into the draft."""
    with room.db.read() as session:
        return draft_history.rows(session, draft_id)


def _line(draft: Draft) -> DraftLine:
    return DraftLine(draft.id, draft.title, draft.state, draft.sample)


def _work(session: Session, draft_id: int) -> list[StageWork]:
    return [
        StageWork(task.stage, task.order.caption or Part(task.stage), task.state, task.error)
        for task in tasks.of_draft(session, draft_id)
    ]


def _conflicts(session: Session, draft: Draft) -> list[Conflict]:
    return [
        Conflict(
            id=kept.id,
            part=kept.part,
            field=kept.field,
            text=kept.text,
            saved=text_of(session, drafts.content(session, draft), kept.part, kept.field),
            reason=kept.reason,
            author=kept.author,
            typist=kept.typist,
            at=kept.at,
            passed_over_by=kept.passed_over_by,
        )
        for kept in reviews.kept_texts(session, draft.id)
    ]


def _delivery_line(d: Delivery) -> DeliveryLine:
    return DeliveryLine(
        d.id, d.platform, d.destination, d.state, d.post_url, d.error, d.due_at, d.live
    )

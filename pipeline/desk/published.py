"""What the Published page shows. Its actions are in `deliveries` and `corrections`."""

import csv
import io
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.drafts import DraftState
from core.contracts.publishing import Action, DeliveryKind, DeliveryState, Parcel
from core.messages import Message
from pipeline.newsroom import Newsroom
from pipeline.store import blobs, drafts
from pipeline.store import delivery_search as records
from pipeline.store.deliveries import Delivery, latest_posts
from pipeline.store.manual_tasks import ManualTask

PAGE_SIZE = 10
MAX_SEARCH = 200
CSV_COLUMNS = (
    "draft", "title", "platform", "kind", "state", "revision", "approver", "approved_at",
    "due_at", "settled_at", "post_url", "text", "error",
)  # fmt: skip


@dataclass(frozen=True)
class DeliveryView:
    id: int
    platform: Platform
    kind: DeliveryKind
    state: DeliveryState
    error: Message | None
    parcel: Parcel  # exactly what was approved
    parts_posted: int
    post_url: str | None
    revision: int
    approver: str
    approved_at: datetime
    due_at: datetime
    next_try_at: datetime | None
    settled_at: datetime | None
    marked_by: str | None  # who said that it is live, where the platform did not
    retracted_by: str | None
    retraction_reason: str | None
    actions: frozenset[Action]


@dataclass(frozen=True)
class TaskView:
    id: int
    platform: Platform
    instruction: Message
    text: str  # to be pasted; may be empty
    post_url: str | None
    done_by: str | None


@dataclass(frozen=True)
class Entry:
    draft_id: int
    title: str
    state: DraftState
    sample: bool
    deliveries: list[DeliveryView]  # the latest post on each platform, then the rest on record
    tasks: list[TaskView]
    live_on: list[Platform]  # where it can be corrected or taken down


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    older: int | None  # pass it as `before` for the next page


def pulse(room: Newsroom) -> tuple[datetime | None, int | None]:
    """Changes whenever a delivery does. It is cheap enough to poll."""
    with room.db.read() as session:
        return records.last_change(session), records.last_event(session)


def problems(room: Newsroom) -> list[Entry]:
    """Failed, held, unsure or half-published, or with a task to be done by hand."""
    with room.db.read() as session:
        return _entries(session, records.drafts_in_trouble(session))


def scheduled(room: Newsroom) -> list[Entry]:
    """Soonest first, with whatever is on its way now."""
    with room.db.read() as session:
        return _entries(session, records.drafts_coming(session))


def history(room: Newsroom, search: str = "", before: int | None = None) -> Page:
    """Every draft that was ever approved. The one that went out last comes first."""
    with room.db.read() as session:
        places = records.newest_first(session, search[:MAX_SEARCH], before, PAGE_SIZE + 1)
        ids = list(places)[:PAGE_SIZE]
        return Page(_entries(session, ids), places[ids[-1]] if len(places) > PAGE_SIZE else None)


def entry(room: Newsroom, draft_id: int) -> Entry:
    with room.db.read() as session:
        return _entries(session, [drafts.get(session, draft_id).id])[0]


def card(room: Newsroom, parcel: Parcel) -> bytes | None:
    with room.db.read() as session:
        return blobs.get(session, parcel.card) if parcel.card else None


def export_csv(room: Newsroom, search: str = "") -> bytes:
    """A row a delivery, with times in UTC. The byte order mark tells Excel that it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(CSV_COLUMNS)
    with room.db.read() as session:
        for ids in records.batches(session, search[:MAX_SEARCH]):
            for each in _entries(session, ids):
                writer.writerows(map(_cell, _row(each, sent)) for sent in each.deliveries)
    return file.getvalue().encode("utf-8-sig")


def _row(entry: Entry, sent: DeliveryView) -> tuple[object, ...]:
    return (
        entry.draft_id, entry.title, sent.platform, sent.kind, sent.state, sent.revision,
        sent.approver, sent.approved_at, sent.due_at, sent.settled_at, sent.post_url,
        sent.parcel.text, sent.error,
    )  # fmt: skip


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    text = "" if value is None else str(value)
    # A spreadsheet would run these as formulas, even after white space.
    is_formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text


def _entries(session: Session, ids: list[int]) -> list[Entry]:
    entries = []
    for draft, sent, tasks in records.load(session, ids):
        posts = latest_posts(sent)
        # An approval that was replaced before anything went out is no part of the record.
        rest = [d for d in sent if d not in posts and (d.parts_posted or d.kind != "post")]
        entries.append(
            Entry(
                draft_id=draft.id,
                title=draft.title,
                state=draft.state,
                sample=draft.sample,
                deliveries=[_view(delivery) for delivery in (*posts, *rest)],
                tasks=[_task_view(task) for task in tasks if task.done_by or not task.done_at],
                live_on=[delivery.platform for delivery in posts if delivery.live],
            )
        )
    return entries


def _view(delivery: Delivery) -> DeliveryView:
    return DeliveryView(
        id=delivery.id,
        platform=delivery.platform,
        kind=delivery.kind,
        state=delivery.state,
        error=delivery.error,
        parcel=delivery.parcel,
        parts_posted=delivery.parts_posted,
        post_url=delivery.post_url,
        revision=delivery.approval.revision,
        approver=delivery.approval.approver,
        approved_at=delivery.approval.created_at,
        due_at=delivery.due_at,
        next_try_at=delivery.wake_at,
        settled_at=delivery.settled_at,
        marked_by=delivery.marked_by,
        retracted_by=delivery.retracted_by,
        retraction_reason=delivery.retraction_reason,
        actions=delivery.actions,
    )


def _task_view(task: ManualTask) -> TaskView:
    return TaskView(
        task.id, task.platform, task.instruction, task.text, task.post_url, task.done_by
    )

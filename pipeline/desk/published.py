"""What the Published page shows. Its actions are in `deliveries` and `corrections`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.drafts import DraftKind, DraftState
from core.contracts.publishing import (
    FROM_REVIEW,
    Action,
    DeliveryKind,
    DeliveryState,
    EventKind,
    Parcel,
    Standing,
    TaskKind,
)
from core.messages import Message, msg
from pipeline.monitoring import overtaken_posts
from pipeline.newsroom import Newsroom
from pipeline.publishing import belonging, loose_ends
from pipeline.publishing.amendments import can_reply
from pipeline.store import delivery_events, delivery_search, drafts
from pipeline.store.deliveries import latest
from pipeline.store.delivery_events import DeliveryEvent
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft
from pipeline.store.identities import Identity
from pipeline.store.manual_tasks import ManualTask

PAGE_SIZE = 10


@dataclass(frozen=True)
class EventView:
    kind: EventKind
    at: datetime | None  # None: it was not kept
    person: str | None
    cause: Message | None
    text: str
    due_at: datetime | None


@dataclass(frozen=True)
class DeliveryView:
    id: int
    platform: Platform
    name: str | Message  # of where it goes: the platform, or its Stories
    handle: str | None  # of the account that it belongs to, where that is known
    kind: DeliveryKind
    state: DeliveryState
    error: Message | None
    note: Message | None  # the error or a coming hold, with what is live if the state does not tell
    parcel: Parcel  # exactly what was approved
    parts_posted: int
    parts_live: int
    post_url: str | None
    live_url: str | None  # `post_url`, for as long as it leads to a post
    revision: int
    approver: str
    approved_at: datetime
    due_at: datetime
    next_try_at: datetime | None
    settled_at: datetime | None
    lapses_at: datetime | None  # when a Story leaves the account by itself
    marked_by: str | None  # who said that it is live, where the platform did not
    retracted_by: str | None
    retraction_reason: str | None
    being_taken_down: bool
    needs_person: bool
    corrected_by_reply: bool  # or else by hand
    actions: frozenset[Action]
    history: list[EventView]  # with that of the unsent approvals that it replaced

    @property
    def standing(self) -> Standing:
        return Standing(state=self.state, parts_posted=self.parts_posted)

    def is_up(self, now: datetime) -> bool:
        """Readers can see it, and nobody has asked to take it down."""
        lapsed = self.lapses_at is not None and self.lapses_at <= now
        return self.parts_live > 0 and not (self.being_taken_down or lapsed)

    @property
    def taken_down_at(self) -> datetime | None:
        return next((e.at for e in self.history if e.kind is EventKind.TAKEN_DOWN), None)


@dataclass(frozen=True)
class TaskView:
    id: int
    delivery_id: int
    platform: Platform
    kind: TaskKind
    instruction: Message
    text: str  # to be pasted, or for a deletion to be found; may be empty
    post_url: str | None
    done_by: str | None


@dataclass(frozen=True)
class Entry:
    draft_id: int
    title: str
    kind: DraftKind
    state: DraftState
    sample: bool
    deliveries: list[DeliveryView]  # `posts` and `story`, then the rest on record
    tasks: list[TaskView]
    live_on: list[Platform]  # where it can be corrected or taken down
    posts: list[DeliveryView]  # the latest on each platform
    story: DeliveryView | None  # the latest Instagram Story
    other_loose_ends: list[Message]  # what waits for a person, besides what those two say


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    older: int | None  # pass it as `before` for the next page


def pulse(room: Newsroom) -> tuple[datetime | None, int | None]:
    """Changes whenever a delivery does. It is cheap enough to poll."""
    with room.db.read() as session:
        return delivery_search.last_change(session), delivery_search.last_event(session)


def problems(room: Newsroom) -> list[Entry]:
    """Failed, held, unsure or half-published, or with a task to be done by hand."""
    with room.db.read() as session:
        return _entries(session, delivery_search.drafts_in_trouble(session))


def scheduled(room: Newsroom) -> list[Entry]:
    """Soonest first, with whatever is on its way now."""
    with room.db.read() as session:
        return _entries(session, delivery_search.drafts_coming(session))


def history(room: Newsroom, search: str = "", before: int | None = None) -> Page:
    """Every draft that was ever approved. The one that went out last comes first."""
    with room.db.read() as session:
        places = delivery_search.newest_first(session, search, before, PAGE_SIZE + 1)
        ids = list(places)[:PAGE_SIZE]
        return Page(_entries(session, ids), places[ids[-1]] if len(places) > PAGE_SIZE else None)


def entry(room: Newsroom, draft_id: int) -> Entry:
    with room.db.read() as session:
        return _entries(session, [drafts.get(session, draft_id).id])[0]


def every_entry(room: Newsroom, search: str = "") -> Iterator[Entry]:
    """All the pages of `history`."""
    with room.db.read() as session:
        for ids in delivery_search.batches(session, search):
            yield from _entries(session, ids)


def _entries(session: Session, ids: list[int]) -> list[Entry]:
    loaded = delivery_search.load(session, ids)
    events = delivery_events.of_deliveries(session, [d.id for _, sent, _ in loaded for d in sent])
    one_for_each = {(d.platform, d.credential): d for _, sent, _ in loaded for d in sent}
    accounts = {key: belonging.account_of(session, d) for key, d in one_for_each.items()}
    return [_entry(session, draft, sent, tasks, events, accounts) for draft, sent, tasks in loaded]


def _entry(
    session: Session,
    draft: Draft,
    sent: list[Delivery],
    tasks: list[ManualTask],
    events: dict[int, list[DeliveryEvent]],
    accounts: dict[tuple[Platform, str | None], Identity | None],
) -> Entry:
    views = {
        d.id: _view(d, history, accounts[d.platform, d.credential], _note(session, draft, d))
        for d, history in _shown(sent, events)
    }
    posts = [views.pop(post.id) for post in latest(sent, [DeliveryKind.POST])]
    stories = [views.pop(story.id) for story in latest(sent, [DeliveryKind.STORY])]
    others = [delivery for delivery in sent if delivery.id in views]
    return Entry(
        draft_id=draft.id,
        title=draft.title,
        kind=draft.kind,
        state=draft.state,
        sample=draft.sample,
        deliveries=[*posts, *stories, *views.values()],
        tasks=[_task_view(task) for task in tasks if task.done_by or not task.done_at],
        live_on=[post.platform for post in posts if post.parts_live and not post.being_taken_down],
        posts=posts,
        story=next(iter(stories), None),
        other_loose_ends=[end.message for end in loose_ends.of(others, tasks)],
    )


def _shown(
    sent: list[Delivery], events: dict[int, list[DeliveryEvent]]
) -> Iterator[tuple[Delivery, list[DeliveryEvent]]]:
    """An approval that was replaced before anything went out shows only in its successor."""
    posts = latest(sent, FROM_REVIEW)
    replaced: dict[tuple[DeliveryKind, Platform], list[DeliveryEvent]] = {}
    for delivery in sent:
        history, place = events[delivery.id], (delivery.kind, delivery.platform)
        if delivery.kind in FROM_REVIEW:
            history = replaced.pop(place, []) + history
            if delivery not in posts and not delivery.parts_posted:
                replaced[place] = history
                continue
        yield delivery, history


def _note(session: Session, draft: Draft, delivery: Delivery) -> Message | None:
    if change := overtaken_posts.change_since_approval(session, draft, delivery):
        warning = msg("It will be held at its time. {change}", change=change.message)
        return loose_ends.explain(delivery, warning)
    return loose_ends.note(delivery)


def _view(
    delivery: Delivery, events: list[DeliveryEvent], account: Identity | None, note: Message | None
) -> DeliveryView:
    live_parts = delivery.progress.live_parts if delivery.live else []
    return DeliveryView(
        id=delivery.id,
        platform=delivery.platform,
        name=delivery.destination,
        handle=account.username if account else None,
        kind=delivery.kind,
        state=delivery.state,
        error=delivery.error,
        note=note,
        parcel=delivery.parcel,
        parts_posted=delivery.parts_posted,
        parts_live=len(live_parts),
        post_url=delivery.post_url,
        live_url=delivery.post_url if 0 in live_parts else None,
        revision=delivery.approval.revision,
        approver=delivery.approval.approver,
        approved_at=delivery.approval.created_at,
        due_at=delivery.due_at,
        next_try_at=delivery.wake_at,
        settled_at=delivery.settled_at,
        lapses_at=delivery.lapses_at,
        marked_by=delivery.marked_by,
        retracted_by=delivery.retracted_by,
        retraction_reason=delivery.retraction_reason,
        being_taken_down=delivery.being_taken_down,
        needs_person=delivery.needs_person,
        corrected_by_reply=delivery.live and can_reply(delivery),
        actions=delivery.actions,
        history=[EventView(e.kind, e.at, e.person, e.cause, e.text, e.due_at) for e in events],
    )


def _task_view(task: ManualTask) -> TaskView:
    return TaskView(
        task.id,
        task.delivery_id,
        task.platform,
        task.kind,
        task.instruction,
        task.text,
        task.post_url,
        task.done_by,
    )

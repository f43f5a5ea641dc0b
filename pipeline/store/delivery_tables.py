"""Approvals, and the deliveries that carry each to one platform."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column, object_session, relationship, validates

from core.contracts.base import Platform
from core.contracts.publishing import (
    Action,
    BeforeMark,
    DeliveryKind,
    DeliveryState,
    DueCorrection,
    EventKind,
    Parcel,
    Progress,
    UnknownOutcome,
)
from core.messages import Message, msg
from core.publishing import instagram_story
from core.text import search_words
from core.text.hashing import digest
from pipeline.store.base import Table, Validated
from pipeline.store.delivery_events import DeliveryEvent
from pipeline.store.ledger import Charge

OPEN = (
    DeliveryState.SCHEDULED,
    DeliveryState.QUEUED,
    DeliveryState.HELD,
    DeliveryState.SENDING,
    DeliveryState.UNKNOWN,
)
TAKEN_BACK = (DeliveryState.CANCELLED, DeliveryState.RETRACTED)
NAME_SUFFIX = 24  # characters that a later picture's name adds to the first's
WHY_EDITED = msg("The draft was edited, so its approval was withdrawn. Approve it again.")
WHY_CORRECTED = msg("The story was corrected. Check this post, then approve it again.")
_WHILE_WAITING = (Action.SEND, Action.RESCHEDULE, Action.CANCEL, Action.MARK_LIVE)
_ACTIONS = {
    DeliveryState.SCHEDULED: _WHILE_WAITING,
    DeliveryState.HELD: _WHILE_WAITING,
    DeliveryState.FAILED: _WHILE_WAITING,
    DeliveryState.QUEUED: (Action.RESCHEDULE, Action.CANCEL),
    DeliveryState.UNKNOWN: (Action.MARK_LIVE, Action.SEND),
    DeliveryState.OUTBOX: (Action.MARK_LIVE, Action.CANCEL),
}
# Scheduling and posting are logged where they happen, since the state alone says too little.
_LOGGED_ON_ARRIVAL = {
    DeliveryState.HELD: EventKind.HELD,
    DeliveryState.FAILED: EventKind.FAILED,
    DeliveryState.UNKNOWN: EventKind.UNSURE,
    DeliveryState.OUTBOX: EventKind.OUTBOX,
    DeliveryState.CANCELLED: EventKind.CANCELLED,
    DeliveryState.RETRACTED: EventKind.TAKEN_DOWN,
}

_OCCUPIES_PLATFORM = text(
    "kind IN ('post', 'story') AND state <> 'retracted' AND (parts_posted > 0"
    " OR state IN ('scheduled', 'queued', 'held', 'sending', 'unknown', 'posted'))"
)


class Approval(Table):
    __tablename__ = "approvals"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    revision: Mapped[int]
    approver: Mapped[str]
    created_at: Mapped[datetime]


class Delivery(Table):
    __tablename__ = "deliveries"
    __table_args__ = (
        Index(
            "uq_deliveries_one_a_platform",
            "draft_id",
            "platform",
            "kind",
            unique=True,
            sqlite_where=_OCCUPIES_PLATFORM,
            postgresql_where=_OCCUPIES_PLATFORM,
        ),
        Index(None, "state", "due_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    approval_id: Mapped[int] = mapped_column(ForeignKey("approvals.id"))
    approval: Mapped[Approval] = relationship(lazy="joined", innerjoin=True)
    platform: Mapped[Platform]
    kind: Mapped[DeliveryKind] = mapped_column(default=DeliveryKind.POST)
    state: Mapped[DeliveryState]
    error: Mapped[Message | None]  # why it failed, waits, is held or was cancelled

    # What was approved
    parcel: Mapped[Parcel] = mapped_column(Validated(Parcel))
    to_outbox: Mapped[bool]
    credential: Mapped[str | None]  # names its account in `identities`; None for the outbox
    price: Mapped[float | None]  # in US dollars, where one was shown
    card_name: Mapped[str | None] = mapped_column(unique=True)  # unguessable; Instagram fetches it
    search_text: Mapped[str]
    withdrawn: Mapped[bool] = mapped_column(default=False)
    dropped: Mapped[bool] = mapped_column(default=False)  # a person wants no more of it sent
    corrections_due: Mapped[tuple[DueCorrection, ...] | None] = mapped_column(
        Validated(tuple[DueCorrection, ...])
    )
    event_at: Mapped[datetime | None]  # what the post announces; it is stale afterwards
    charge_id: Mapped[int | None] = mapped_column(ForeignKey("charges.id"))
    charge: Mapped[Charge | None] = relationship()

    # What is live
    progress: Mapped[Progress] = mapped_column(Validated(Progress))
    parts_posted: Mapped[int]  # follows `progress`, for the unique index
    post_url: Mapped[str | None]
    marked_by: Mapped[str | None]  # set where a person, not the platform, said that it is live
    before_mark: Mapped[BeforeMark | None] = mapped_column(Validated(BeforeMark))
    retracted_by: Mapped[str | None]  # who asked for a takedown; the state says if it is done
    retraction_reason: Mapped[str | None]

    # The work in hand
    wake_at: Mapped[datetime | None] = mapped_column(index=True)  # None: no worker need look
    owner: Mapped[str | None]  # the workflow that is taking a step
    owned_until: Mapped[datetime | None]
    turn: Mapped[int] = mapped_column(default=0)  # rises with each change of hands or of state
    setbacks: Mapped[int] = mapped_column(default=0)  # waits in a row
    sending_at: Mapped[datetime | None]  # when the next part was first sent
    # It stays until the part is found or shown to be absent, whatever the state becomes.
    doubt: Mapped[UnknownOutcome | None] = mapped_column(Validated(UnknownOutcome))
    resent: Mapped[bool] = mapped_column(default=False)  # the next part has had its one resend
    held_by_pause: Mapped[bool] = mapped_column(default=False)
    awaits_account: Mapped[bool] = mapped_column(default=False)  # its own is not connected

    created_at: Mapped[datetime]
    decided_at: Mapped[datetime]  # of the approval, or the last hold that a person lifted
    due_at: Mapped[datetime]
    changed_at: Mapped[datetime] = mapped_column(index=True)
    settled_at: Mapped[datetime | None] = mapped_column(index=True)

    @validates("progress")
    def _count_parts(self, _name: str, progress: Progress) -> Progress:
        self.parts_posted = len(progress.post_ids)
        return progress

    @property
    def card_names(self) -> list[str]:
        """One for each picture, where they are hosted. None can be told from another's name."""
        if self.card_name is None:
            return []
        later = enumerate(self.parcel.pictures[1:])
        suffixes = ["", *(digest(self.card_name, *each)[:NAME_SUFFIX] for each in later)]
        return [self.card_name + suffix for suffix in suffixes]

    @property
    def destination(self) -> str | Message:
        return instagram_story.NAME if self.kind is DeliveryKind.STORY else self.platform.label

    @property
    def lapses_at(self) -> datetime | None:
        """A Story leaves the account by itself. It was posted no later than it was settled."""
        posted_at = self.settled_at if self.kind is DeliveryKind.STORY and self.live else None
        return posted_at and posted_at + instagram_story.LIFE

    def has_lapsed(self, now: datetime) -> bool:
        return self.lapses_at is not None and self.lapses_at <= now

    @property
    def live(self) -> bool:
        """Some or all of it is on the account."""
        return self.parts_posted > 0 and self.state is not DeliveryState.RETRACTED

    @property
    def partly_posted(self) -> bool:
        return self.live and self.state is not DeliveryState.POSTED

    @property
    def stands(self) -> bool:
        """Its approval has been neither withdrawn nor taken back."""
        return not self.withdrawn and self.state not in TAKEN_BACK

    @property
    def frozen(self) -> bool:
        return self.live or self.state in (DeliveryState.SENDING, DeliveryState.UNKNOWN)

    @property
    def needs_person(self) -> bool:
        if self.state is DeliveryState.UNKNOWN:
            return self.awaits_account or (self.doubt is not None and self.doubt.handed_over)
        stuck = self.state in (DeliveryState.FAILED, DeliveryState.HELD) and not self.dropped
        return (stuck or self.being_taken_down) and self.wake_at is None

    @property
    def being_taken_down(self) -> bool:
        return self.live and self.retracted_by is not None

    @property
    def why_withdrawn(self) -> Message:
        return WHY_CORRECTED if self.corrections_due else WHY_EDITED

    @property
    def actions(self) -> frozenset[Action]:
        if self.retracted_by:
            again = self.needs_person and self.progress.next_to_delete is not None
            return frozenset({Action.DELETE_AGAIN} if again else ())
        if self.state is DeliveryState.POSTED and self.before_mark:
            return frozenset({Action.UNMARK})
        if self.state is DeliveryState.CANCELLED and self.kind is DeliveryKind.POST:
            return frozenset(() if self.dropped else {Action.LEAVE_OUT})
        if self.state is DeliveryState.UNKNOWN and self.awaits_account:
            return frozenset({Action.MARK_LIVE, Action.CANCEL})
        return frozenset(_ACTIONS.get(self.state, ())) - {Action.CANCEL if self.dropped else None}

    def under_way(self, now: datetime) -> bool:
        """A worker is on it or soon will be. A later try at a missing link does not count."""
        if self.wake_at is None or self.needs_person:
            return False
        if self.state in (DeliveryState.SCHEDULED, DeliveryState.POSTED) and not self.retracted_by:
            return self.wake_at <= now
        return True

    def move(
        self,
        state: DeliveryState,
        now: datetime,
        error: Message | None = None,
        *,
        by: str | None = None,
    ) -> None:
        """Also adds the move to the history. `by` is the person who caused it."""
        if (kind := _LOGGED_ON_ARRIVAL.get(state)) and (state, error) != (self.state, self.error):
            self.log(kind, now, by, cause=error)
        self.place(state, now, error)

    def place(self, state: DeliveryState, now: datetime, error: Message | None = None) -> None:
        """A move that the caller logs. It takes the delivery from whichever worker has it."""
        self.state, self.error, self.changed_at = state, error, now
        if not (self.retracted_by and self.settled_at):  # a takedown leaves the post's own time
            self.settled_at = None if state in OPEN else now
        self.wake_at = self.owner = self.owned_until = None
        self.held_by_pause = self.awaits_account = self.dropped = False
        self.turn += 1
        if self.settled_at:
            self.refund_if_unsent()

    def hand_over_doubt(self, now: datetime, cause: Message) -> None:
        """Only a person can say whether it is live."""
        self.move(DeliveryState.UNKNOWN, now, cause)
        self.doubt = UnknownOutcome(cause=cause, quiet_until=now, handed_over=True)

    def refund_if_unsent(self) -> None:
        if self.charge and not self.parts_posted:
            self.charge.dollars, self.charge = 0, None

    def log(
        self,
        kind: EventKind,
        now: datetime,
        by: str | None = None,
        *,
        cause: Message | None = None,
        text: str = "",
        due_at: datetime | None = None,
    ) -> None:
        """Adds to the history. The person and their words can be searched for from then on."""
        session = object_session(self)
        assert session is not None
        facts = {"person": by, "cause": cause, "text": text, "due_at": due_at}
        session.add(DeliveryEvent(delivery_id=self.id, kind=kind, at=now, **facts))
        self.search_text = search_words.indexed(self.search_text, by or "", text)

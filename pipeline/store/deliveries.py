"""Approvals, and the deliveries that carry each to one platform."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ForeignKey, Index, select, text
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship, validates

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryKind, DeliveryState, Doubt, Parcel, Progress
from core.messages import Message, WartaError, msg
from pipeline.store import blobs
from pipeline.store.base import Table, Validated

WAITING = (DeliveryState.SCHEDULED, DeliveryState.QUEUED, DeliveryState.HELD)
OPEN = (*WAITING, DeliveryState.SENDING, DeliveryState.UNKNOWN)

_OCCUPIES_PLATFORM = text(
    "kind = 'post' AND state <> 'retracted' AND (parts_posted > 0"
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
    card_name: Mapped[str | None] = mapped_column(unique=True)  # unguessable; Instagram fetches it
    search_text: Mapped[str]
    withdrawn: Mapped[bool] = mapped_column(default=False)
    event_at: Mapped[datetime | None]  # what the post announces; it is stale afterwards

    # What is live
    progress: Mapped[Progress] = mapped_column(Validated(Progress))
    parts_posted: Mapped[int]  # follows `progress`, for the unique index
    post_url: Mapped[str | None]
    marked_by: Mapped[str | None]  # set where a person, not the platform, said that it is live
    retracted_by: Mapped[str | None]
    retraction_reason: Mapped[str | None]

    # The work in hand
    wake_at: Mapped[datetime | None] = mapped_column(index=True)  # None: no worker need look
    owner: Mapped[str | None]  # the workflow that is taking a step
    owned_until: Mapped[datetime | None]
    turn: Mapped[int] = mapped_column(default=0)  # rises with each change of hands or of state
    setbacks: Mapped[int] = mapped_column(default=0)  # waits in a row
    sending_at: Mapped[datetime | None]  # when the next part was first sent
    doubt: Mapped[Doubt | None] = mapped_column(Validated(Doubt))
    resent: Mapped[bool] = mapped_column(default=False)  # the next part has had its one resend
    held_by_pause: Mapped[bool] = mapped_column(default=False)

    created_at: Mapped[datetime]
    decided_at: Mapped[datetime]  # when a person last said that it should go
    due_at: Mapped[datetime]
    changed_at: Mapped[datetime] = mapped_column(index=True)
    settled_at: Mapped[datetime | None] = mapped_column(index=True)

    @validates("progress")
    def _count_parts(self, _name: str, progress: Progress) -> Progress:
        self.parts_posted = len(progress.post_ids)
        return progress

    @property
    def live(self) -> bool:
        """Some or all of it is on the account."""
        return self.parts_posted > 0 and self.state is not DeliveryState.RETRACTED

    @property
    def partly_posted(self) -> bool:
        return self.live and self.state is not DeliveryState.POSTED

    @property
    def frozen(self) -> bool:
        return self.live or self.state in (DeliveryState.SENDING, DeliveryState.UNKNOWN)

    @property
    def needs_person(self) -> bool:
        if self.state is DeliveryState.UNKNOWN:
            return self.doubt is not None and self.doubt.handed_over
        return self.state in (DeliveryState.FAILED, DeliveryState.HELD)

    def move(self, state: DeliveryState, now: datetime, error: Message | None = None) -> None:
        """Also takes the delivery from whichever worker has it."""
        self.state, self.error, self.changed_at = state, error, now
        self.settled_at = None if state in OPEN else now
        self.wake_at = self.owner = self.owned_until = None
        self.held_by_pause = False
        self.turn += 1
        if state is not DeliveryState.UNKNOWN:
            self.doubt = None


def of_draft(session: Session, draft_id: int) -> list[Delivery]:
    """Oldest first, corrections and notices included."""
    query = select(Delivery).where(Delivery.draft_id == draft_id).order_by(Delivery.id)
    return list(session.scalars(query))


def current(session: Session, draft_id: int) -> list[Delivery]:
    """The draft's latest post on each platform."""
    latest = {d.platform: d for d in of_draft(session, draft_id) if d.kind is DeliveryKind.POST}
    return [latest[platform] for platform in Platform if platform in latest]


def is_approved(session: Session, draft_id: int) -> bool:
    """An approval stands that is yet to be carried out, or covers everything that was."""
    standing = [d for d in current(session, draft_id) if d.state is not DeliveryState.CANCELLED]
    if any(d.state in OPEN for d in standing):
        return True
    return bool(standing) and not any(d.withdrawn for d in standing)


def before_edit(
    session: Session, draft_id: int, platforms: Collection[Platform], now: datetime
) -> bool:
    """Call it under the draft's lock. Withdraws what is unsent, and says whether there was any."""
    posts = current(session, draft_id)
    for delivery in posts:
        _refuse_edit(delivery, platforms)
    unsent = [
        d
        for d in posts
        if not (d.live or d.withdrawn)
        and d.state not in (DeliveryState.CANCELLED, DeliveryState.RETRACTED)
    ]
    for delivery in unsent:
        delivery.withdrawn = True
        # A failure stays on show until it is mended, and a doubt until it is settled.
        if delivery.state not in (DeliveryState.FAILED, DeliveryState.UNKNOWN):
            delivery.move(DeliveryState.CANCELLED, now, edited_after_approval())
    return bool(unsent)


def edited_after_approval() -> Message:
    return msg("The draft was edited, so its approval was withdrawn. Approve it again.")


def _refuse_edit(delivery: Delivery, platforms: Collection[Platform]) -> None:
    name = delivery.platform.label
    if delivery.state is DeliveryState.SENDING:
        raise WartaError(
            msg("This draft is being sent to {platform}. Wait for the result.", platform=name)
        )
    if delivery.platform not in platforms:
        return
    if delivery.live:
        raise WartaError(
            msg("This is already on {platform}. Issue a correction instead.", platform=name)
        )
    if delivery.frozen:
        raise WartaError(
            msg("This may already be on {platform}. Settle that on Published first.", platform=name)
        )


def approved_card(session: Session, name: str) -> bytes | None:
    """The JPEG that Instagram may download under this name."""
    if not (name.isascii() and name.isprintable()):
        return None
    delivery = session.scalar(select(Delivery).where(Delivery.card_name == name))
    if delivery is None or delivery.parcel.card is None or delivery.withdrawn:
        return None
    if delivery.state in (DeliveryState.CANCELLED, DeliveryState.RETRACTED):
        return None
    return blobs.get(session, delivery.parcel.card)

"""The live posts whose results are followed, and their readings."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, Select, and_, func, select
from sqlalchemy.orm import Mapped, mapped_column

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState
from core.contracts.results import Age, Figures, Format
from pipeline.store.base import Table
from pipeline.store.delivery_tables import Delivery
from pipeline.store.identities import Identity


class FollowedPost(Table):
    __tablename__ = "followed_posts"
    __table_args__ = (Index(None, "platform", "posted_at"),)

    delivery_id: Mapped[int] = mapped_column(ForeignKey("deliveries.id"), primary_key=True)
    as_of: Mapped[datetime]  # the delivery's `changed_at` when it was last looked at
    platform: Mapped[Platform]
    post_id: Mapped[str | None]  # a thread's first; None where it cannot be read
    posted_at: Mapped[datetime]
    format: Mapped[Format]
    topics: Mapped[list[str]] = mapped_column(JSON)
    next_read_at: Mapped[datetime | None] = mapped_column(index=True)
    taken_until: Mapped[datetime | None]  # a worker is reading it
    failures: Mapped[int] = mapped_column(default=0)  # in a row


class Reading(Table):
    """A post keeps its latest at each age. An answer with no figure in it is not kept."""

    __tablename__ = "readings"

    delivery_id: Mapped[int] = mapped_column(
        ForeignKey("followed_posts.delivery_id", ondelete="CASCADE"), primary_key=True
    )
    age: Mapped[Age] = mapped_column(primary_key=True)
    age_seconds: Mapped[int]
    read_at: Mapped[datetime] = mapped_column(index=True)
    views: Mapped[int | None] = mapped_column(BigInteger)
    likes: Mapped[int | None] = mapped_column(BigInteger)
    comments: Mapped[int | None] = mapped_column(BigInteger)
    shares: Mapped[int | None] = mapped_column(BigInteger)

    @property
    def figures(self) -> Figures:
        return Figures.model_validate(self, from_attributes=True)


IS_LIVE = and_(
    Delivery.parts_posted > 0,
    Delivery.state != DeliveryState.RETRACTED,
    Delivery.retracted_by.is_(None),
)
# The account that a post went to: its user id, whichever token opened it.
ACCOUNT = func.coalesce(Identity.user_id, Delivery.credential)


def live(*columns: Any) -> Select[*tuple[Any, ...]]:
    """The followed posts that are still up, with their deliveries and accounts."""
    its_account = and_(
        Identity.platform == Delivery.platform, Identity.credential == Delivery.credential
    )
    followed = select(*columns).select_from(FollowedPost).join(Delivery)
    return followed.outerjoin(Identity, its_account).where(IS_LIVE)

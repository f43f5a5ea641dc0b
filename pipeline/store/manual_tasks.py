"""What an editor must do by hand, because the platform's API cannot."""

from datetime import datetime
from typing import Self

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Platform
from core.contracts.publishing import TaskKind
from core.messages import Message
from pipeline.store.base import Table
from pipeline.store.delivery_tables import Delivery


class ManualTask(Table):
    __tablename__ = "manual_tasks"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    delivery_id: Mapped[int] = mapped_column(ForeignKey("deliveries.id"), index=True)
    platform: Mapped[Platform]
    kind: Mapped[TaskKind]
    instruction: Mapped[Message]
    text: Mapped[str] = mapped_column(default="")  # to be pasted, or for a deletion to be found
    post_url: Mapped[str | None]
    created_by: Mapped[str]
    created_at: Mapped[datetime]
    done_by: Mapped[str | None]  # None once it is closed: it was no longer needed
    done_at: Mapped[datetime | None] = mapped_column(index=True)

    @classmethod
    def about(
        cls,
        post: Delivery,
        kind: TaskKind,
        instruction: Message,
        by: str,
        now: datetime,
        text: str = "",
    ) -> Self:
        return cls(
            draft_id=post.draft_id,
            delivery_id=post.id,
            platform=post.platform,
            kind=kind,
            instruction=instruction,
            text=text,
            post_url=post.post_url,
            created_by=by,
            created_at=now,
        )


def of_delivery(session: Session, delivery_id: int) -> list[ManualTask]:
    return list(session.scalars(select(ManualTask).where(ManualTask.delivery_id == delivery_id)))


def still_open(session: Session, delivery_id: int, *kinds: TaskKind) -> list[ManualTask]:
    return [t for t in of_delivery(session, delivery_id) if t.kind in kinds and not t.done_at]

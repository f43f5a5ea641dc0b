"""What an editor must do by hand, because the platform's API cannot."""

from datetime import datetime

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Platform
from core.messages import Message
from pipeline.store.base import Table


class ManualTask(Table):
    __tablename__ = "manual_tasks"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    platform: Mapped[Platform]
    deletes: Mapped[int | None] = mapped_column(ForeignKey("deliveries.id"))
    instruction: Mapped[Message]
    text: Mapped[str] = mapped_column(default="")  # to be pasted
    post_url: Mapped[str | None]
    created_by: Mapped[str]
    created_at: Mapped[datetime]
    done_by: Mapped[str | None]
    done_at: Mapped[datetime | None] = mapped_column(index=True)


def of_draft(session: Session, draft_id: int) -> list[ManualTask]:
    return list(session.scalars(select(ManualTask).where(ManualTask.draft_id == draft_id)))


def open_deletion(session: Session, delivery_id: int) -> ManualTask | None:
    query = select(ManualTask).where(ManualTask.done_at.is_(None))
    return session.scalar(query.where(ManualTask.deletes == delivery_id))

"""Notices to the editors' chat, each recorded once under its key."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.messages import Message
from pipeline.store.base import Table
from pipeline.store.database import upsert


class NoticeState(StrEnum):
    OFF = "off"  # no destination was set, or a restore overtook it
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class Notice(Table):
    __tablename__ = "notices"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    message: Mapped[Message]
    link: Mapped[str | None]  # a URL, or a path on the desk
    created_at: Mapped[datetime]
    state: Mapped[NoticeState]
    reached: Mapped[list[str]] = mapped_column(JSON, default=list)  # hashes of destinations
    tried_at: Mapped[datetime | None] = mapped_column(index=True)
    error: Mapped[Message | None]


def add(
    session: Session,
    key: str,
    message: Message,
    link: str | None,
    state: NoticeState,
    now: datetime,
) -> int | None:
    """Returns None where the key has been used."""
    insert = upsert(session, Notice).values(
        key=key, message=message, link=link, state=state, created_at=now
    )
    return session.scalar(
        insert.on_conflict_do_nothing(index_elements=["key"]).returning(Notice.id)
    )


def last_tried(session: Session) -> Notice | None:
    tried = select(Notice).where(Notice.tried_at.is_not(None))
    return session.scalar(tried.order_by(Notice.tried_at.desc()).limit(1))


def waiting(session: Session) -> list[Notice]:
    return list(session.scalars(select(Notice).where(Notice.state == NoticeState.WAITING)))

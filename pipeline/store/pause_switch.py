"""The switch that stops all publishing."""

from datetime import datetime

from sqlalchemy import Exists, exists
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.messages import Message
from pipeline.store.base import Table


class Pause(Table):
    """There is one row while publishing is paused, and none otherwise."""

    __tablename__ = "publishing_pause"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, default=1)
    paused_by: Mapped[str]
    paused_at: Mapped[datetime]
    # After a restore, until the drafts have been compared with the accounts.
    awaits_comparison: Mapped[bool] = mapped_column(default=False)
    known_until: Mapped[datetime | None]  # the last change to a delivery in the backup
    compared_at: Mapped[datetime | None]  # the last try
    comparison_error: Mapped[Message | None]


def get(session: Session) -> Pause | None:
    return session.get(Pause, 1, populate_existing=True)


def is_on() -> Exists:
    return exists().select_from(Pause)

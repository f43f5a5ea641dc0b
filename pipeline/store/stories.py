"""Stories: the items that report one event."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from pipeline.store.base import Table


class Story(Table):
    __tablename__ = "stories"

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    summary: Mapped[str]
    sample: Mapped[bool] = mapped_column(default=False)
    updated_at: Mapped[datetime] = mapped_column(index=True)

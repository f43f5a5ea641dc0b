"""Every item that a source has yielded."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from core.contracts.items import RawItem
from pipeline.store.base import Table, Validated


class Item(Table):
    __tablename__ = "items"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)  # hash of the canonical URL
    raw: Mapped[RawItem] = mapped_column(Validated(RawItem))
    first_seen: Mapped[datetime] = mapped_column(index=True)
    # None until screening has placed it.
    story_id: Mapped[int | None] = mapped_column(ForeignKey("stories.id"), index=True)

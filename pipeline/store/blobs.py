"""Cards, art, logos, fonts and briefs, stored once under their hash."""

import hashlib
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from pipeline.store.base import Table
from pipeline.store.database import upsert


class Blob(Table):
    __tablename__ = "blobs"

    hash: Mapped[str] = mapped_column(primary_key=True)
    stored_at: Mapped[datetime]  # when it was last put, which keeps it from retention
    data: Mapped[bytes]


def name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def put(session: Session, data: bytes, now: datetime) -> str:
    name = name_of(data)
    insert = upsert(session, Blob).values(hash=name, data=data, stored_at=now)
    session.execute(insert.on_conflict_do_update(index_elements=["hash"], set_={"stored_at": now}))
    return name


def get(session: Session, name: str) -> bytes:
    return session.get_one(Blob, name).data


def find(session: Session, name: str) -> bytes | None:
    return session.scalar(select(Blob.data).where(Blob.hash == name))

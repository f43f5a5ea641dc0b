"""What gathers around a draft without changing it: reports, decisions, kept texts, visitors."""

from datetime import datetime

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Part
from core.contracts.captions import EditorReport
from core.messages import Message
from core.text.hashing import digest
from pipeline.store.base import Table, Validated


class EditorReportRow(Table):
    __tablename__ = "editor_reports"

    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), primary_key=True)
    part: Mapped[Part] = mapped_column(primary_key=True)
    caption_hash: Mapped[str] = mapped_column(primary_key=True)
    report: Mapped[EditorReport] = mapped_column(Validated(EditorReport))


class Override(Table):
    __tablename__ = "overrides"

    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    by: Mapped[str]
    at: Mapped[datetime]


class Rejection(Table):
    """It stands whenever the part is as it was in that revision."""

    __tablename__ = "rejections"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    part: Mapped[Part]
    revision: Mapped[int]
    note: Mapped[str]
    by: Mapped[str]


class KeptText(Table):
    """A text that could not be saved in the draft. It is open until it is `resolved`."""

    __tablename__ = "kept_texts"

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), index=True)
    part: Mapped[Part]
    # Empty for a caption; else a word of the card ("headline") or a fact ("key_findings:2").
    field: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    reason: Mapped[Message | None]
    author: Mapped[str]
    typist: Mapped[str | None]  # who alone may give it up; None for a model's text
    base: Mapped[int | None]  # the revision that a person's text was typed over
    at: Mapped[datetime]
    passed_over_by: Mapped[str | None]  # a colleague who chose the saved text
    resolved: Mapped[bool] = mapped_column(default=False)
    used: Mapped[bool] = mapped_column(default=False)  # a revision holds it


class Visitor(Table):
    __tablename__ = "visitors"

    draft_id: Mapped[int] = mapped_column(primary_key=True)
    typist: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    seen_at: Mapped[datetime]


def report_on(session: Session, draft_id: int, part: Part, caption: str) -> EditorReport | None:
    row = session.get(EditorReportRow, (draft_id, part, digest(caption)))
    return row.report if row else None


def overriders(session: Session, draft_id: int, revision: int) -> dict[str, str]:
    query = select(Override).where(Override.draft_id == draft_id, Override.revision == revision)
    return {override.key: override.by for override in session.scalars(query)}


def kept_texts(session: Session, draft_id: int) -> list[KeptText]:
    query = select(KeptText).where(KeptText.draft_id == draft_id, ~KeptText.resolved)
    return list(session.scalars(query.order_by(KeptText.id)))


def unused_texts(session: Session, draft_id: int) -> list[KeptText]:
    query = select(KeptText).where(KeptText.draft_id == draft_id, ~KeptText.used)
    return list(session.scalars(query.order_by(KeptText.id)))


def rejections(session: Session, draft_id: int) -> list[Rejection]:
    query = select(Rejection).where(Rejection.draft_id == draft_id)
    return list(session.scalars(query.order_by(Rejection.id)))


def visitors(session: Session, draft_id: int, since: datetime) -> list[Visitor]:
    query = select(Visitor).where(Visitor.draft_id == draft_id, Visitor.seen_at >= since)
    return list(session.scalars(query))

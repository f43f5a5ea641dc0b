"""A model's verdicts on a draft's statements, kept by statement and source."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from sqlalchemy import JSON, ForeignKey, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.checks import Judgement
from core.text.hashing import digest
from pipeline.store.base import Table, Validated


class StatementVerdict(Table):
    __tablename__ = "statement_verdicts"

    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id"), primary_key=True)
    source: Mapped[str] = mapped_column(primary_key=True)  # a hash of the articles
    statement_hash: Mapped[str] = mapped_column(primary_key=True)
    statement: Mapped[str] = mapped_column(JSON)  # Postgres's text cannot hold a NUL
    judgement: Mapped[Judgement | None] = mapped_column(Validated(Judgement))
    being_asked: Mapped[bool]
    at: Mapped[datetime]


def _rows(session: Session, draft_id: int, source: str) -> list[StatementVerdict]:
    query = select(StatementVerdict).filter_by(draft_id=draft_id, source=source)
    return list(session.scalars(query))


def judgements(session: Session, draft_id: int, source: str) -> dict[str, Judgement]:
    rows = _rows(session, draft_id, source)
    return {row.statement: row.judgement for row in rows if row.judgement}


def being_asked(session: Session, draft_id: int, source: str, since: datetime) -> set[str]:
    rows = _rows(session, draft_id, source)
    return {row.statement for row in rows if row.being_asked and row.at > since}


def ask(session: Session, draft_id: int, source: str, texts: Iterable[str], now: datetime) -> None:
    """Notes that a model is being asked, so that nobody asks twice. The draft must be locked."""
    for text in texts:
        key = {"draft_id": draft_id, "source": source, "statement_hash": digest(text)}
        session.merge(StatementVerdict(**key, statement=text, being_asked=True, at=now))


def answer(
    session: Session, draft_id: int, source: str, said: Mapping[str, Judgement], now: datetime
) -> None:
    """A failure never takes the place of a verdict."""
    for row in _rows(session, draft_id, source):
        if judgement := said.get(row.statement):
            if not (judgement.failure and row.judgement and not row.judgement.failure):
                row.judgement = judgement
            row.being_asked, row.at = False, now


def pulse(session: Session, draft_id: int) -> tuple[object, ...]:
    query = select(func.count(StatementVerdict.judgement), func.max(StatementVerdict.at))
    return tuple(session.execute(query.where(StatementVerdict.draft_id == draft_id)).one())

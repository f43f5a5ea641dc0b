"""Every try of every agent, good or bad."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from pipeline.store.base import Table


class AgentAttempt(Table):
    __tablename__ = "agent_attempts"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(index=True)
    draft_id: Mapped[int | None]
    agent: Mapped[str]
    prompt_version: Mapped[str]
    input_hash: Mapped[str]
    number: Mapped[int]
    fault: Mapped[str | None]
    outcome: Mapped[str]

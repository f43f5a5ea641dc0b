"""Named JSON values: preferences, switches and sealed secrets."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.results import Lessons
from core.preferences import Preferences
from pipeline.store.base import Table
from pipeline.store.database import upsert

PEOPLE_CHANGED = "people_changed"  # set once an owner has changed the list of people


class Option(Table):
    __tablename__ = "options"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(JSON)


def get(session: Session, name: str, default: Any = None) -> Any:
    option = session.get(Option, name, populate_existing=True)
    return default if option is None else option.value


def put(session: Session, name: str, value: Any) -> None:
    insert = upsert(session, Option).values(name=name, value=value)
    session.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def preferences(session: Session) -> Preferences:
    return Preferences.model_validate(get(session, "preferences", {}))


def lessons(session: Session) -> Lessons:
    """None at all while an owner has turned them off."""
    wanted = preferences(session).learn_from_results
    return Lessons.model_validate(get(session, "lessons", {}) if wanted else {})

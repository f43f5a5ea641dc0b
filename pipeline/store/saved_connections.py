"""The keys and addresses that were entered on the Settings page, each in a row of its own."""

from pydantic import SecretStr
from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.settings import SECRETS
from pipeline.store.base import Table
from pipeline.store.vault import Vault


class SavedConnection(Table):
    __tablename__ = "saved_connections"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]  # sealed where the name is one of SECRETS


def every(session: Session, vault: Vault) -> dict[str, str | SecretStr]:
    rows = session.execute(select(SavedConnection.name, SavedConnection.value))
    return {name: vault.secret(value) if name in SECRETS else value for name, value in rows}


def put(session: Session, vault: Vault, name: str, value: str) -> None:
    session.merge(SavedConnection(name=name, value=vault.seal(value) if name in SECRETS else value))


def remove(session: Session, name: str) -> None:
    session.execute(delete(SavedConnection).where(SavedConnection.name == name))

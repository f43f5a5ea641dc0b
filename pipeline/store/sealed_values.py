"""Every sealed value in the store: which do not open, and moving them to a new key."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform, Stage
from core.contracts.work import TaskState
from core.messages import Message, msg
from core.settings import SECRETS, variable
from pipeline.store import sealed_orders
from pipeline.store.accounts import FROM_PAGE, Account, XLogin
from pipeline.store.base import Table
from pipeline.store.database import lock
from pipeline.store.saved_connections import SavedConnection
from pipeline.store.sources import Source
from pipeline.store.tasks import Task
from pipeline.store.vault import Vault

Place = tuple[Table, str, str | Message]  # a row, its sealed column, and what people call it


def unreadable(session: Session, vault: Vault) -> list[str | Message]:
    """What to enter or connect again, unless the key that sealed it comes back."""
    names = [
        name
        for row, column, name in _places(session)
        # What is kept for a token in the environment is only its renewal, which nobody can enter.
        if not (isinstance(row, Account) and row.origin != FROM_PAGE)
        and not vault.opens(getattr(row, column))
    ]
    return [name for place, name in enumerate(names) if name not in names[:place]]


def move_to_present_key(session: Session, vault: Vault, now: datetime) -> None:
    for name in ("settings", "sources", *(f"account:{platform}" for platform in Platform)):
        lock(session, name)
    for row, column, _name in _places(session):
        # A refresh that is under way knows its own token by the sealed text.
        if not (isinstance(row, Account) and row.refreshing_until and row.refreshing_until > now):
            setattr(row, column, vault.moved(getattr(row, column)))
    for login in session.scalars(select(XLogin)):
        login.verifier = login.verifier and vault.moved(login.verifier)
    unfinished = select(Task).where(Task.stage == Stage.SCRAPE, Task.state != TaskState.DONE)
    for task in session.scalars(unfinished):
        task.order = sealed_orders.with_sealed(task.order, vault.moved)


def _places(session: Session) -> Iterator[Place]:
    for saved in session.scalars(select(SavedConnection).where(SavedConnection.name.in_(SECRETS))):
        yield saved, "value", variable(saved.name)
    for account in session.scalars(select(Account)):
        for column in ("access_token", "refresh_token"):
            if getattr(account, column):
                yield account, column, account.platform.label
    for source in session.scalars(select(Source).where(Source.sealed_address.is_not(None))):
        yield source, "sealed_address", msg("the source {name}", name=source.name)

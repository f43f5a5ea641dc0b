"""Why a platform's results cannot be read for now. It says nothing about publishing."""

from pydantic import AwareDatetime
from sqlalchemy.orm import Session

from core.contracts.base import Contract, Platform
from core.messages import Message
from pipeline.store import key_values
from pipeline.store.identities import Identity


class Trouble(Contract):
    credential: str
    cause: Message
    failures: int  # in a row
    until: AwareDatetime  # nothing is asked before then


def of(session: Session, account: Identity) -> Trouble | None:
    """A new token starts afresh."""
    stored = key_values.get(session, _key(account.platform))
    trouble = Trouble.model_validate(stored) if stored else None
    return trouble if trouble and trouble.credential == account.credential else None


def keep(session: Session, platform: Platform, trouble: Trouble | None) -> None:
    key_values.put(session, _key(platform), trouble.model_dump(mode="json") if trouble else {})


def _key(platform: Platform) -> str:
    return f"results-trouble:{platform}"

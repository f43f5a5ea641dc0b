"""Whether the secret key opens what is stored, and is fit to seal more."""

from functools import reduce

from sqlalchemy.orm import Session

from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.store import sealed_values
from pipeline.store.migrations import awaiting_key

_MOST_NAMES = 10


def unreadable(room: Newsroom, session: Session) -> Message | None:
    names = sealed_values.unreadable(session, room.vault)
    if awaiting_key.holds_connections(session):
        names.insert(0, msg("the connections that were saved in Settings"))
    if not names:
        return None
    return msg(
        "Encrypted with another key: {names}. Put back secret.key or WARTA_SECRET_KEY and restart"
        " Warta, or enter them again.",
        names=reduce(_joined, names[:_MOST_NAMES]),
    )


def _joined(first: str | Message, name: str | Message) -> str | Message:
    return msg("{first}, {name}", first=first, name=name)

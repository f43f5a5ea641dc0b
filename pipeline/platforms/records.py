"""The stored record of each platform's account.

A token in the environment comes before an account that was connected in Settings.
"""

from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.store import accounts
from pipeline.store.accounts import Account
from pipeline.store.identities import Identity


def origin(room: Newsroom, platform: Platform) -> str:
    token, _user_id = room.environment.account(platform)
    return accounts.origin_of(token)


def record(room: Newsroom, platform: Platform) -> Account | None:
    with room.db.read() as session:
        return accounts.find(session, platform, origin(room, platform))


def connected(room: Newsroom, platform: Platform) -> Identity | None:
    with room.db.read() as session:
        return identity.current(room, session, platform)


def missing(room: Newsroom, platform: Platform) -> Message | None:
    with room.db.read() as session:
        return identity.missing(room, session, platform)


def disconnected(room: Newsroom, platform: Platform) -> WartaError:
    plain = msg("{platform} is not connected. Connect it in Settings.", platform=platform.label)
    return WartaError(missing(room, platform) or plain)


def note(room: Newsroom, platform: Platform, **columns: object) -> None:
    with room.db.write() as session:
        if account := accounts.locked(session, platform, origin(room, platform), room.now()):
            for name, value in columns.items():
                setattr(account, name, value)

"""Tries a connection for real, without posting."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from connectors import chat
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from core.platforms.table import RULES
from pipeline import notices
from pipeline.accounts import account_status
from pipeline.newsroom import Newsroom
from pipeline.platforms import card_hosting, records
from pipeline.platforms.effects import Owner
from pipeline.platforms.table import EFFECTS
from pipeline.store import accounts, identities, notice_log
from pipeline.store.identities import Identity


@dataclass(frozen=True)
class Result:
    passed: bool
    message: Message


def account(room: Newsroom, platform: Platform) -> list[Result]:
    """A token that was refused gets another chance, and stays refused unless it works."""
    before = records.record(room, platform)
    records.note(room, platform, refused_at=None)
    results = [_result(lambda: EFFECTS[platform].probe(room, _owner(room, platform)))]
    after = records.record(room, platform)
    if before and before.refused_at and after and after.tested_at == before.tested_at:
        records.note(room, platform, refused_at=room.now())
    if RULES[platform].downloads_pictures:
        results.append(_result(partial(_hosting, room, platform)))
    return results


def identify(room: Newsroom, platform: Platform) -> Identity | None:
    """The connected account. The platform is asked whose a token is until it has once said."""
    connected = records.connected(room, platform)
    if connected is None or (connected.user_id and connected.username):
        return connected
    with suppress(WartaError):  # whatever uses the token next reports the cause
        if account_status.token_problem(room, platform) is None:
            _owner(room, platform)
    return records.connected(room, platform)


def destinations(room: Newsroom) -> list[Result]:
    results = [_result(partial(_notice, room, url)) for url in notices.destinations(room)]
    if all(result.passed for result in results):
        with room.db.write() as session:
            if last := notice_log.last_tried(session):
                last.error = None
    return results


def _result(probe: Callable[[], Message]) -> Result:
    try:
        return Result(True, probe())
    except WartaError as error:
        return Result(False, error.message)


def _owner(room: Newsroom, platform: Platform) -> Owner:
    """Asks the platform, and remembers the answer."""
    if (asked := records.connected(room, platform)) is None:
        raise records.disconnected(room, platform)
    owner = EFFECTS[platform].owner(room, asked)
    asked.user_id, asked.username = owner.user_id, owner.username
    origin = records.origin(room, platform)
    with room.db.write() as session:
        row = accounts.locked(session, platform, origin, room.now())
        identities.keep(session, asked)
        # An owner may have connected another account while the platform was answering.
        if row and (origin != accounts.FROM_PAGE or row.credential == asked.credential):
            row.user_id, row.username = owner.user_id, owner.username
    return owner


def _hosting(room: Newsroom, platform: Platform) -> Message:
    url = card_hosting.check(room, EFFECTS[platform].downloader(room) or "")
    return msg("The test image was downloaded from {url}.", url=url)


def _notice(room: Newsroom, url: str) -> Message:
    notices.send(room, url, msg("This is a test. Warta's notices will arrive here."), "/")
    return msg("{service} took the test notice.", service=chat.service_name(url))

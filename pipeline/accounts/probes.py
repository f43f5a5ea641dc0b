"""Tries a connection for real, without posting."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from connectors import chat
from connectors.platforms.instagram import Quota
from connectors.platforms.x import XUser
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from pipeline import notices
from pipeline.accounts import card_hosting, clients
from pipeline.accounts import status as accounts
from pipeline.accounts.identity import Identity
from pipeline.newsroom import Newsroom
from pipeline.store import accounts as store
from pipeline.store import identities, notice_log


@dataclass(frozen=True)
class Result:
    passed: bool
    message: Message


def account(room: Newsroom, platform: Platform) -> list[Result]:
    """A token that was refused gets another chance, and stays refused unless it works."""
    before = accounts.record(room, platform)
    accounts.note(room, platform, refused_at=None)
    results = [_result(partial(_x if platform is Platform.X else _instagram, room))]
    after = accounts.record(room, platform)
    if before and before.refused_at and after and after.tested_at == before.tested_at:
        accounts.note(room, platform, refused_at=room.now())
    if platform is Platform.INSTAGRAM:
        results.append(_result(partial(_hosting, room)))
    return results


def identify(room: Newsroom, platform: Platform) -> Identity | None:
    """The connected account. The platform is asked whose a token is until it has once said."""
    connected = accounts.connected(room, platform)
    if connected is None or (connected.user_id and connected.username):
        return connected
    with suppress(WartaError):  # whatever uses the token next reports the cause
        if accounts.token_problem(room, platform) is None:
            _WHO[platform](room)
    return accounts.connected(room, platform)


def destinations(room: Newsroom) -> list[Result]:
    results = [_result(partial(_notice, room, url)) for url in notices.destinations(room)]
    if all(result.passed for result in results):
        with room.db.write() as session:
            if last := notice_log.last_tried(session):
                last.error = None
    return results


def read_quota(room: Newsroom) -> Quota:
    """Asks Instagram, and remembers the answer for Health."""
    quota, now = clients.instagram(room).quota(), room.now()
    accounts.note(
        room, Platform.INSTAGRAM, quota_used=quota.used, quota_total=quota.total, quota_read_at=now
    )
    return quota


def _result(probe: Callable[[], Message]) -> Result:
    try:
        return Result(True, probe())
    except WartaError as error:
        return Result(False, error.message)


def _x(room: Newsroom) -> Message:
    user = _x_user(room)
    accounts.note(room, Platform.X, tested_at=room.now())
    if room.preferences().x_premium and not user.premium:
        raise WartaError(
            msg(
                "@{name} has no Premium, so X would refuse long posts. Turn X Premium off under"
                " Publishing.",
                name=user.username,
            )
        )
    return msg("X answers for @{name}.", name=user.username)


def _instagram(room: Newsroom) -> Message:
    name = _instagram_name(room)
    quota = read_quota(room)  # only a token that may publish can read it
    accounts.note(room, Platform.INSTAGRAM, tested_at=room.now())
    return msg(
        "Instagram answers for @{name}, with {used} of {total} daily posts used.",
        name=name,
        used=quota.used,
        total=quota.total,
    )


def _x_user(room: Newsroom) -> XUser:
    asked = _connected(room, Platform.X)
    # Nothing is settled or taken down until Warta knows whose token it has.
    user = clients.x(room, asked.credential, refusable=False).me()
    _learn(room, asked, user.id, user.username)
    return user


def _instagram_name(room: Newsroom) -> str:
    asked = _connected(room, Platform.INSTAGRAM)
    name = clients.instagram(room, asked.credential).username()
    _learn(room, asked, asked.user_id, name)
    return name


_WHO = {Platform.X: _x_user, Platform.INSTAGRAM: _instagram_name}


def _connected(room: Newsroom, platform: Platform) -> Identity:
    if connected := accounts.connected(room, platform):
        return connected
    raise clients.disconnected(room, platform)


def _learn(room: Newsroom, asked: Identity, user_id: str | None, username: str) -> None:
    asked.user_id, asked.username = user_id, username
    origin = accounts.origin(room, asked.platform)
    with room.db.write() as session:
        row = store.locked(session, asked.platform, origin, room.now())
        identities.keep(session, asked)
        # An owner may have connected another account while the platform was answering.
        if row and (origin != store.FROM_PAGE or row.credential == asked.credential):
            row.user_id, row.username = user_id, username


def _hosting(room: Newsroom) -> Message:
    url = card_hosting.check(room, accounts.instagram_host(room))
    return msg("The test image was downloaded from {url}.", url=url)


def _notice(room: Newsroom, url: str) -> Message:
    notices.send(room, url, msg("This is a test. Warta's notices will arrive here."), "/")
    return msg("{service} took the test notice.", service=chat.service_name(url))

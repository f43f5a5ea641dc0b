"""The platform clients for the accounts that are set up.

A client that is given a credential uses no other, even if the account is switched meanwhile.
"""

from collections.abc import Callable

from connectors.platforms.instagram import InstagramClient
from connectors.platforms.tokens import TokenProvider
from connectors.platforms.x import XClient
from core.contracts.base import Platform
from core.messages import WartaError, msg
from pipeline.accounts import status as accounts
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_x


def x(
    room: Newsroom,
    credential: str | None = None,
    *,
    refusable: bool = True,
    draft_id: int | None = None,
) -> XClient:
    """Its calls count against the spending caps, which stop them only if they are `refusable`."""
    given, tokens = room.environment, accounts.x_tokens(room, credential)
    if tokens is None:
        raise disconnected(room, Platform.X)
    meter = metered_x.meter(room, refusable=refusable, draft_id=draft_id)
    return XClient(given.x_api_url, tokens, given.platform_timeout_seconds, room.now, meter)


def instagram(room: Newsroom, credential: str | None = None) -> InstagramClient:
    account = accounts.instagram_account(room, credential)
    if account is None:
        raise disconnected(room, Platform.INSTAGRAM)
    return instagram_at(room, account.api_url, account.user_id, account.tokens)


OF: dict[Platform, Callable[[Newsroom, str], XClient | InstagramClient]] = {
    Platform.X: x,
    Platform.INSTAGRAM: instagram,
}


def instagram_at(room: Newsroom, host: str, user_id: str, tokens: TokenProvider) -> InstagramClient:
    given = room.environment
    return InstagramClient(
        host, given.instagram_api_version, user_id, tokens, given.platform_timeout_seconds, room.now
    )


def disconnected(room: Newsroom, platform: Platform) -> WartaError:
    plain = msg("{platform} is not connected. Connect it in Settings.", platform=platform.label)
    return WartaError(accounts.problem(room, platform) or plain)

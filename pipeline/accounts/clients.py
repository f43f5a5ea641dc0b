"""The platform clients for the accounts that are set up."""

from connectors.platforms.instagram import InstagramClient
from connectors.platforms.tokens import TokenProvider
from connectors.platforms.x import XClient
from core.contracts.base import Platform
from core.messages import WartaError, msg
from pipeline.accounts import status as accounts
from pipeline.newsroom import Newsroom


def x(room: Newsroom) -> XClient:
    given, tokens = room.environment, accounts.x_tokens(room)
    if tokens is None:
        raise _disconnected(Platform.X)
    return XClient(given.x_api_url, tokens, given.platform_timeout_seconds, room.now)


def instagram(room: Newsroom) -> InstagramClient:
    account = accounts.instagram_account(room)
    if account is None:
        raise _disconnected(Platform.INSTAGRAM)
    return instagram_at(room, account.api_url, account.user_id, account.tokens)


def instagram_at(room: Newsroom, host: str, user_id: str, tokens: TokenProvider) -> InstagramClient:
    given = room.environment
    return InstagramClient(
        host, given.instagram_api_version, user_id, tokens, given.platform_timeout_seconds, room.now
    )


def _disconnected(platform: Platform) -> WartaError:
    name = platform.label
    return WartaError(msg("{platform} is not connected. Connect it in Settings.", platform=name))

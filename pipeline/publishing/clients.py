"""The platform clients for the accounts that are set up."""

from connectors.platforms.instagram import InstagramClient
from connectors.platforms.x import XClient
from core.contracts.base import Platform
from core.messages import WartaError, msg
from pipeline import accounts
from pipeline.newsroom import Newsroom


def x(room: Newsroom) -> XClient:
    tokens = accounts.x_tokens(room)
    if tokens is None:
        raise _disconnected(Platform.X)
    settings = room.settings()
    return XClient(settings.x_api_url, tokens, settings.platform_timeout_seconds, room.now)


def instagram(room: Newsroom) -> InstagramClient:
    account = accounts.instagram_account(room)
    if account is None:
        raise _disconnected(Platform.INSTAGRAM)
    settings = room.settings()
    return InstagramClient(
        account.api_url,
        settings.instagram_api_version,
        account.user_id,
        account.tokens,
        settings.platform_timeout_seconds,
        room.now,
    )


def _disconnected(platform: Platform) -> WartaError:
    name = platform.label
    return WartaError(msg("{platform} is not connected. Connect it in Settings.", platform=name))

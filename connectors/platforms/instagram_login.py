"""Instagram's kinds of login, and the renewal of an Instagram Login token."""

from connectors.platforms import transport
from connectors.platforms.instagram import DEAD_TOKEN
from core.contracts.base import Platform
from core.messages import WartaError, msg
from core.text.urls import host_of

HOSTS = ("https://graph.instagram.com", "https://graph.facebook.com")


class TokenEnded(WartaError):
    """The token has expired or was revoked."""


def is_meta(api_url: str) -> bool:
    return host_of(api_url).endswith((".instagram.com", ".facebook.com"))


def is_facebook(api_url: str) -> bool:
    return host_of(api_url).endswith(".facebook.com")


def renew(api_url: str, token: str, timeout: float) -> tuple[str, int]:
    """A new token and its life in seconds. The old one must be a day old, and unexpired."""
    response = transport.send(
        Platform.INSTAGRAM,
        "GET",
        f"{api_url.rstrip('/')}/refresh_access_token",
        timeout,
        params={"grant_type": "ig_refresh_token", "access_token": token},
    )
    reply = transport.body_of(response)
    with transport.reading_reply(Platform.INSTAGRAM):
        if response.is_success:
            return str(reply["access_token"]), int(reply["expires_in"])
        code, reason = reply["error"]["code"], transport.quotable(reply["error"]["message"], token)
    refusal = msg("Instagram answered: {reason}", reason=reason)
    raise TokenEnded(refusal) if code == DEAD_TOKEN else WartaError(refusal)

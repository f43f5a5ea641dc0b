"""X's OAuth 2 sign-in with PKCE."""

import base64
import hashlib
from dataclasses import dataclass, field
from urllib.parse import urlencode

from connectors.platforms import transport
from connectors.platforms.failures import Postponed, Unsure
from connectors.platforms.tokens import TokenUnavailable
from core.contracts.base import Platform
from core.messages import WartaError, msg
from core.settings import Connections

SCOPES = "tweet.read tweet.write users.read media.write offline.access"
USUAL_LIFE_SECONDS = 7200


class SignInEnded(WartaError):
    """X will not take this token or code again."""


@dataclass(frozen=True)
class Grant:
    access_token: str = field(repr=False)
    refresh_token: str | None = field(repr=False)
    expires_in: int


def authorize_url(connections: Connections, redirect_uri: str, state: str, verifier: str) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    query = {
        "response_type": "code",
        "client_id": connections.x_client_id,
        "redirect_uri": redirect_uri,
        "scope": SCOPES,
        "state": state,
        "code_challenge": challenge.rstrip(b"=").decode(),
        "code_challenge_method": "S256",
    }
    return f"{connections.x_authorize_url}?{urlencode(query)}"


def redeem(connections: Connections, code: str, redirect_uri: str, verifier: str) -> Grant:
    return _grant(
        connections,
        grant_type="authorization_code",
        code=code,
        redirect_uri=redirect_uri,
        code_verifier=verifier,
    )


def refresh(connections: Connections, refresh_token: str) -> Grant:
    """Spends `refresh_token`, which works once: never retry this call blindly."""
    return _grant(connections, grant_type="refresh_token", refresh_token=refresh_token)


def _grant(connections: Connections, **form: str) -> Grant:
    if not connections.x_client_id:
        raise WartaError(msg("The X app's client ID is missing. Enter it in Settings."))
    headers = {}
    if connections.x_client_secret:
        pair = f"{connections.x_client_id}:{connections.x_client_secret.get_secret_value()}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    else:
        form["client_id"] = connections.x_client_id
    url = connections.x_api_url.rstrip("/") + "/2/oauth2/token"
    timeout = connections.platform_timeout_seconds
    try:
        response = transport.send(Platform.X, "POST", url, timeout, headers=headers, data=form)
    except (Postponed, Unsure) as error:
        raise TokenUnavailable(error.message) from None
    # X's own description is left out: it can quote the token.
    if response.status_code == 400:
        raise SignInEnded(msg("X no longer accepts this sign-in. Connect X again in Settings."))
    if response.status_code in (401, 403):
        raise WartaError(msg("X refused the app's client ID or secret. Check both in Settings."))
    reply = transport.body_of(response)
    if "access_token" not in reply:
        raise TokenUnavailable(
            msg(
                "X gave no token (HTTP {status}). Try again in a few minutes.",
                status=response.status_code,
            )
        )
    life = int(reply.get("expires_in", USUAL_LIFE_SECONDS))
    return Grant(reply["access_token"], reply.get("refresh_token"), life)

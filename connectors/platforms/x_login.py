"""X's OAuth 2 sign-in with PKCE."""

import base64
import hashlib
from dataclasses import dataclass, field
from urllib.parse import urlencode

import httpx

from connectors.http import client
from connectors.platforms.tokens import TokenUnavailable
from core.messages import WartaError, msg
from core.settings import Settings

SCOPES = "tweet.read tweet.write users.read media.write offline.access"


class Refused(WartaError):
    """X will not take this token or code again."""


@dataclass(frozen=True)
class Grant:
    access_token: str = field(repr=False)
    refresh_token: str | None = field(repr=False)
    expires_in: int


@dataclass(frozen=True)
class Profile:
    user_id: str
    username: str


def authorize_url(settings: Settings, redirect_uri: str, state: str, verifier: str) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
    query = {
        "response_type": "code",
        "client_id": settings.x_client_id,
        "redirect_uri": redirect_uri,
        "scope": SCOPES,
        "state": state,
        "code_challenge": challenge.rstrip(b"=").decode(),
        "code_challenge_method": "S256",
    }
    return f"{settings.x_authorize_url}?{urlencode(query)}"


def redeem(settings: Settings, code: str, redirect_uri: str, verifier: str) -> Grant:
    return _grant(
        settings,
        grant_type="authorization_code",
        code=code,
        redirect_uri=redirect_uri,
        code_verifier=verifier,
    )


def refresh(settings: Settings, refresh_token: str) -> Grant:
    """Spends `refresh_token`, which works once: never retry this call blindly."""
    return _grant(settings, grant_type="refresh_token", refresh_token=refresh_token)


def profile(settings: Settings, token: str) -> Profile:
    response = _send(settings, "GET", "/2/users/me", {"Authorization": f"Bearer {token}"})
    if response.status_code == 401:
        raise Refused(msg("X refused the token. Connect X again in Settings."))
    if response.status_code == 402:
        raise WartaError(msg("The X app has no credit. Add some in X's developer console."))
    if response.status_code == 403:
        raise WartaError(
            msg("X does not let this token read its own account. Connect X again in Settings.")
        )
    try:
        user = response.json()["data"]
        return Profile(str(user["id"]), str(user["username"]))
    except (ValueError, LookupError, TypeError):
        raise _unreadable(response) from None


def _grant(settings: Settings, **form: str) -> Grant:
    if not settings.x_client_id:
        raise WartaError(msg("The X app's client ID is missing. Enter it in Settings."))
    headers = {}
    if settings.x_client_secret:
        pair = f"{settings.x_client_id}:{settings.x_client_secret.get_secret_value()}"
        headers["Authorization"] = f"Basic {base64.b64encode(pair.encode()).decode()}"
    else:
        form["client_id"] = settings.x_client_id
    response = _send(settings, "POST", "/2/oauth2/token", headers, form)
    # X's own description is left out: it can quote the token.
    if response.status_code == 400:
        raise Refused(msg("X no longer accepts this sign-in. Connect X again in Settings."))
    if response.status_code in (401, 403):
        raise WartaError(msg("X refused the app's client ID or secret. Check both in Settings."))
    try:
        reply = response.json()
        return Grant(reply["access_token"], reply.get("refresh_token"), int(reply["expires_in"]))
    except (ValueError, LookupError, TypeError):
        raise _unreadable(response) from None


def _send(
    settings: Settings,
    method: str,
    path: str,
    headers: dict[str, str],
    form: dict[str, str] | None = None,
) -> httpx.Response:
    try:
        return client().request(
            method,
            settings.x_api_url.rstrip("/") + path,
            headers=headers,
            data=form,
            timeout=settings.platform_timeout_seconds,
        )
    except (httpx.HTTPError, httpx.InvalidURL):
        raise TokenUnavailable(msg("X could not be reached. Try again in a minute.")) from None


def _unreadable(response: httpx.Response) -> TokenUnavailable:
    return TokenUnavailable(
        msg(
            "X gave no usable answer (HTTP {status}). Try again in a few minutes.",
            status=response.status_code,
        )
    )

"""OpenID Connect. The provider only says who someone is; the sign-in itself is Warta's."""

from functools import cache
from typing import Any

import structlog
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from core.messages import WartaError, msg
from core.settings import Environment
from core.text.urls import host_of
from pages.kit import streamlit_internals
from pipeline.desk.sign_ins import ProviderAccount

CALLBACK_PATH = "/oauth2callback"
DISCOVERY = "/.well-known/openid-configuration"

log = structlog.get_logger()


async def ask(request: Request, environment: Environment) -> Response:
    """Sends the browser to the provider."""
    client = _client_of(environment)
    try:
        metadata = await client.load_server_metadata()
        redirect: Response = await client.authorize_redirect(
            request, environment.desk_url.rstrip("/") + CALLBACK_PATH, prompt=_chooser(metadata)
        )
    except Exception as error:
        log.warning("provider_unread", cause=repr(error))
        raise WartaError(
            msg("The sign-in provider does not answer. Try again, or check WARTA_OIDC_ISSUER.")
        ) from None
    return RedirectResponse(redirect.headers["location"], 303)


async def answer(request: Request, environment: Environment) -> ProviderAccount:
    """Whom the provider vouches for, once it has sent the browser back."""
    try:
        claims = (await _client_of(environment).authorize_access_token(request))["userinfo"]
    except Exception as error:
        log.warning("provider_refused", cause=repr(error))
        raise WartaError(
            msg(
                "The sign-in at the provider was not finished. Try again. If this repeats, check"
                " WARTA_OIDC_CLIENT_ID and WARTA_OIDC_CLIENT_SECRET."
            )
        ) from None
    email = claims.get("email")
    return ProviderAccount(
        claims["iss"],
        claims["sub"],
        email if isinstance(email, str) else None,
        str(claims.get("email_verified")).lower() == "true",  # some send it as a string
    )


def _chooser(metadata: dict[str, Any]) -> str:
    """Unasked, a provider would pick the last account again, even one that was just refused.

    Every provider knows "login". Google has only "select_account", and does not list it.
    """
    is_google = host_of(metadata.get("issuer", "")) == "accounts.google.com"
    listed = "select_account" in (metadata.get("prompt_values_supported") or ())
    return "select_account" if is_google or listed else "login"


def _client_of(given: Environment) -> Any:
    if not (given.oidc_issuer and given.oidc_client_secret):
        raise WartaError(msg("This desk has no sign-in provider. Ask an owner for an invitation."))
    secret = given.oidc_client_secret.get_secret_value()
    return _client(given.oidc_issuer, given.oidc_client_id, secret)


@cache
def _client(issuer: str, client_id: str, secret: str) -> Any:
    return streamlit_internals.oauth_registry().register(
        "provider",
        client_id=client_id,
        client_secret=secret,
        server_metadata_url=issuer.removesuffix(DISCOVERY).rstrip("/") + DISCOVERY,
        client_kwargs={"scope": "openid email profile"},
    )

"""Hands Warta's OpenID Connect settings to `st.login`, and reads the cookie that it sets."""

import json
from collections.abc import Mapping
from typing import Any

from streamlit.auth_util import get_cookie_with_chunks
from streamlit.web.server.server_util import get_cookie_secret
from streamlit.web.server.starlette.starlette_app_utils import decode_signed_value
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

from core.messages import WartaError, msg
from core.settings import Environment
from pipeline.desk import members
from pipeline.store.vault import Vault

DISCOVERY = "/.well-known/openid-configuration"


def streamlit_secrets(environment: Environment) -> dict[str, Any] | None:
    """Refuses a set-up that is half done, since the owner believes the desk to be locked."""
    issuer, client, secret = (
        environment.oidc_issuer,
        environment.oidc_client_id,
        environment.oidc_client_secret,
    )
    if not (issuer or client or secret):
        return None
    if not (issuer and client and secret and members.named_owners(environment)):
        needed = {
            "WARTA_OIDC_ISSUER": issuer,
            "WARTA_OIDC_CLIENT_ID": client,
            "WARTA_OIDC_CLIENT_SECRET": secret,
            "WARTA_OWNERS": members.named_owners(environment),
        }
        missing = ", ".join(name for name, value in needed.items() if not value)
        raise WartaError(msg("Sign-in is partly set up. Set {names} as well.", names=missing))
    for name, url in (("WARTA_OIDC_ISSUER", issuer), ("WARTA_DESK_URL", environment.desk_url)):
        if not url.startswith(("http://", "https://")):
            raise WartaError(msg("{name} must be an address that starts with https://.", name=name))
    return {
        "auth": {
            "redirect_uri": f"{environment.desk_url.rstrip('/')}/oauth2callback",
            # Tied to the provider's details, so that changing any of them signs everyone out.
            "cookie_secret": Vault(environment).derive(
                f"sign-in {issuer} {client} {secret.get_secret_value()}"
            ),
            # Streamlit would ask for "select_account", which providers are free to refuse.
            "client_kwargs": {"prompt": ""},
            "client_id": client,
            "client_secret": secret.get_secret_value(),
            "server_metadata_url": issuer.removesuffix(DISCOVERY).rstrip("/") + DISCOVERY,
        }
    }


def claims(cookies: Mapping[str, str]) -> dict[str, Any]:
    """What the provider said of this visitor. Empty unless the cookie's signature holds."""

    def verified(name: str) -> bytes | None:
        value = cookies.get(name)
        return decode_signed_value(get_cookie_secret(), name, value.encode()) if value else None

    payload = get_cookie_with_chunks(verified, USER_COOKIE_NAME)
    return dict(json.loads(payload)) if payload else {}

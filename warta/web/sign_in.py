"""Hands Warta's OpenID Connect settings to `st.login`."""

from typing import Any

from core.messages import WartaError, msg
from core.settings import Environment
from pipeline.desk import members
from pipeline.store.vault import Vault

DISCOVERY = "/.well-known/openid-configuration"


def streamlit_secrets(environment: Environment) -> dict[str, Any] | None:
    """Refuses a set-up that is half done, since the owner believes the desk to be locked."""
    issuer = environment.oidc_issuer
    client, secret = environment.oidc_client_id, environment.oidc_client_secret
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

"""Which sign-in set-ups are sound, and what counts as the desk's own address."""

import re
from urllib.parse import urlsplit

from core.messages import WartaError, msg
from core.settings import Environment, variable
from core.text.urls import host_of, is_loopback

_PROVIDER = ("oidc_issuer", "oidc_client_id", "oidc_client_secret")
_USUAL_PORTS = {"http": 80, "https": 443}


def require_sound(environment: Environment) -> None:
    """Refuses a set-up that is half done, since the owner believes the desk to be locked."""
    needed = [*_PROVIDER] if any(getattr(environment, name) for name in _PROVIDER) else []
    if not (needed or environment.sign_in):
        return
    missing = [name for name in needed if not getattr(environment, name)]
    if environment.sign_in and "desk_url" not in environment.model_fields_set:
        missing.append("desk_url")
    if not environment.named_owners:
        missing.append("owners")
    if missing:
        names = ", ".join(map(variable, missing))
        raise WartaError(msg("Sign-in is partly set up. Set {names} as well.", names=names))
    if not any("@" in owner.strip("@") for owner in environment.named_owners):
        raise WartaError(msg("WARTA_OWNERS must list e-mail addresses, separated by commas."))
    if environment.oidc_issuer:
        _require_tls("WARTA_OIDC_ISSUER", environment.oidc_issuer)
    require_desk_address("WARTA_DESK_URL", environment.desk_url)


def require_desk_address(name: str, url: str) -> None:
    _require_tls(name, url)
    if not re.fullmatch(r"\w+://[^/?#@\s]+/*", url):
        raise WartaError(
            msg(
                "{name} must be a host's address with nothing after it, such as"
                " https://desk.example.com.",
                name=name,
            )
        )


def origin(url: str) -> str | None:
    """The address as a browser writes it in `Origin`, or None if it is no web address."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    if not host or parts.scheme not in _USUAL_PORTS:
        return None
    after = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{after}"


def uses_tls(url: str) -> bool:
    return url.lower().startswith("https://")


def _require_tls(name: str, url: str) -> None:
    """Without TLS, anyone on the way could read a sign-in and use it."""
    if origin(url) is None or not (uses_tls(url) or is_loopback(host_of(url))):
        raise WartaError(msg("{name} must be an address that starts with https://.", name=name))

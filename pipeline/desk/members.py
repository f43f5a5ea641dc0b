"""Who may use the desk, and in which role."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from core.settings import Environment
from pipeline.newsroom import Newsroom

Role = Literal["owner", "editor"]


@dataclass(frozen=True)
class Member:
    name: str
    role: Role


def sign_in_is_on(environment: Environment) -> bool:
    return environment.oidc_issuer is not None


def named_owners(environment: Environment) -> set[str]:
    return set(environment.owners.lower().replace(",", " ").replace(";", " ").split())


def role_of(room: Newsroom, name: str) -> Role | None:
    """With no sign-in, the one person at the desk owns it."""
    if not sign_in_is_on(room.environment) or name.lower() in named_owners(room.environment):
        return "owner"
    roles = {email.lower(): role for email, role in room.preferences().members.items()}
    return roles.get(name.lower())


def admit(room: Newsroom, claims: Mapping[str, object]) -> Member | None:
    """`claims` are the identity provider's, and empty for a visitor who has not signed in."""
    if not sign_in_is_on(room.environment):
        return Member("editor", "owner")
    email = claims.get("email")
    # Some providers let anyone claim an address, and some send this flag as a string.
    if not isinstance(email, str) or str(claims.get("email_verified")).lower() == "false":
        return None
    role = role_of(room, email)
    return Member(email.lower(), role) if role else None

"""Who may use the desk, and in which role."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from pipeline.newsroom import Newsroom
from pipeline.store import key_values, sign_ins

Role = Literal["owner", "editor"]


@dataclass(frozen=True)
class Member:
    name: str
    role: Role


def roles(room: Newsroom, session: Session) -> dict[str, Role]:
    listed = {
        email.lower(): role for email, role in key_values.preferences(session).members.items()
    }
    return listed | dict.fromkeys(room.environment.named_owners, "owner")


def role_of(room: Newsroom, name: str) -> Role | None:
    """With no sign-in, the one person at the desk owns it."""
    if not room.environment.has_sign_in:
        return "owner"
    with room.db.read() as session:
        return roles(room, session).get(name.lower())


def shut_out_former(room: Newsroom, session: Session) -> None:
    """Ends the sign-ins and invitations of whoever is no longer listed."""
    held = roles(room, session)
    sign_ins.keep_to(session, list(held), [name for name in held if held[name] == "owner"])

"""What an owner does about access: inviting, listing who can get in, and revoking."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from core.messages import WartaError, msg
from core.sign_in import require_sound
from core.text.hashing import digest
from pipeline.desk import members
from pipeline.desk.settings import require_owner
from pipeline.desk.sign_ins import new_token
from pipeline.newsroom import Newsroom
from pipeline.store import sign_ins
from pipeline.store.database import lock
from pipeline.store.sign_ins import BoundAccount, Invitation, SignIn

INVITATION_PATH = "/invitation"
INVITATION_LIFE = timedelta(hours=24)


@dataclass(frozen=True)
class Link:
    url: str
    expires_at: datetime
    email: str
    hash: str


@dataclass(frozen=True)
class Access:
    members: list[str]
    devices: Sequence[SignIn]
    invitations: Sequence[Invitation]
    accounts: Sequence[BoundAccount]


def invite(room: Newsroom, email: str, by: str | None) -> Link:
    """`by` is None on the command line, where whoever can read the data folder may invite."""
    require_sound(room.environment)
    if not room.environment.has_sign_in:
        raise WartaError(
            msg("Sign-in is off. Set WARTA_SIGN_IN=invitation, as docs/phone.md shows.")
        )
    email, token, now = email.strip().lower(), new_token(), room.now()
    with room.db.write() as session:
        lock(session, "settings")
        if by is not None:
            require_owner(room, by)
        if email not in members.roles(room, session):
            raise WartaError(
                msg(
                    "{email} is neither an owner nor a listed editor. Add the address under"
                    " Settings → People first.",
                    email=email,
                )
            )
        sign_ins.drop_expired(session, now)
        made = Invitation(
            hash=digest(token), email=email, made_by=by, expires_at=now + INVITATION_LIFE
        )
        session.add(made)
    # A browser never sends what follows "#", so no proxy's log, Referer or link preview gets it.
    url = f"{room.environment.desk_url.rstrip('/')}{INVITATION_PATH}#{token}"
    return Link(url, made.expires_at, email, made.hash)


def view(room: Newsroom, by: str) -> Access:
    require_owner(room, by)
    now = room.now()
    devices = select(SignIn).where(SignIn.expires_at > now)
    unused = select(Invitation).where(Invitation.expires_at > now)
    with room.db.read() as session:
        return Access(
            sorted(members.roles(room, session)),
            # Not by last use, which would move a row from under the finger.
            session.scalars(devices.order_by(SignIn.email, SignIn.expires_at)).all(),
            session.scalars(unused.order_by(Invitation.expires_at)).all(),
            session.scalars(select(BoundAccount).order_by(BoundAccount.email)).all(),
        )


def revoke(room: Newsroom, name: str, by: str) -> None:
    """Ends the sign-in, invitation or bound account that has this hash."""
    require_owner(room, by)
    with room.db.write() as session:
        lock(session, "settings")
        if account := session.get(BoundAccount, name):  # any of that person's devices may be its
            session.execute(delete(SignIn).where(SignIn.email == account.email))
        for table in sign_ins.TABLES:
            session.execute(delete(table).where(table.hash == name))

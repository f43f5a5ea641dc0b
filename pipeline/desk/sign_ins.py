"""Signing a device in and out. The device holds a random token, and the desk its hash."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from core.messages import WartaError, msg
from core.sign_in import uses_tls
from core.text.hashing import digest
from pipeline.desk import members
from pipeline.desk.members import Member
from pipeline.newsroom import Newsroom
from pipeline.store import key_values, sign_ins
from pipeline.store.database import lock
from pipeline.store.sign_ins import BoundAccount, Invitation, SignIn

LIFE = timedelta(days=30)
SEEN_EVERY = timedelta(minutes=5)
_NO_INVITATION = msg(
    "This link does not work. It has been used, has expired or was revoked, or it was not copied"
    " whole. Ask an owner for a new one."
)


@dataclass(frozen=True)
class Device:
    browser: str
    earlier: str | None = None  # the sign-in that it had, which a new one replaces


@dataclass(frozen=True)
class ProviderAccount:
    issuer: str
    subject: str
    email: str | None
    verified: bool


def new_token() -> str:
    return secrets.token_hex(24)  # letters and digits only, so no chat app cuts a link short


def cookie_name(room: Newsroom) -> str:
    """A browser lets no other host, not even a sibling, set a cookie that has this prefix."""
    return "__Host-" * uses_tls(room.environment.desk_url) + "warta_sign_in"


def named_in(room: Newsroom, cookies: Mapping[str, str]) -> str | None:
    """The hash of the sign-in that a request claims."""
    token = cookies.get(cookie_name(room))
    return digest(token) if token else None


def admit(room: Newsroom, sign_in: str | None) -> Member | None:
    if not room.environment.has_sign_in:
        return Member("editor", "owner")
    now = room.now()
    with room.db.read() as session:
        found = session.get(SignIn, sign_in) if sign_in else None
        if found is None or found.expires_at <= now:
            return None
        role = members.roles(room, session).get(found.email)
    if now - found.seen_at > SEEN_EVERY:
        with suppress(OperationalError), room.db.write() as session:  # a full disk locks no one out
            session.execute(update(SignIn).where(SignIn.hash == sign_in).values(seen_at=now))
    return Member(found.email, role) if role else None


def require_invitation(room: Newsroom, invitation: str) -> None:
    """Only reads, so a stranger's guesses never hold up the desk's writing."""
    with room.db.read() as session:
        found = session.get(Invitation, invitation)
    if found is None or found.expires_at <= room.now():
        raise WartaError(_NO_INVITATION)


def by_invitation(room: Newsroom, invitation: str, device: Device) -> str:
    """Spends the invitation, and returns the device's token."""
    with room.db.write() as session:
        lock(session, "settings")  # against a removal of this member at the same moment
        return _start(room, session, _spend(room, session, invitation), device)


def by_provider(
    room: Newsroom, account: ProviderAccount, device: Device, invitation: str | None = None
) -> str:
    """Returns the device's token. An invitation binds the account to its address from now on."""
    name, claimed = digest(account.issuer, account.subject), account.email and account.email.lower()
    with room.db.write() as session:
        lock(session, "settings")
        if invitation:
            email = _spend(room, session, invitation)
            if claimed and claimed != email:
                raise WartaError(
                    msg(
                        "The invitation is not for {email}. Open its link again, and choose the"
                        " account that was invited.",
                        email=claimed,
                    )
                )
            session.execute(delete(BoundAccount).where(BoundAccount.email == email))
            session.merge(BoundAccount(hash=name, email=email, bound_at=room.now()))
        elif bound := session.get(BoundAccount, name):
            email = bound.email
        elif claimed and account.verified:
            email = claimed
        else:  # some providers let anyone claim any address
            raise WartaError(
                msg(
                    "The provider does not say that this account's address is verified. Ask an"
                    " owner for an invitation, and sign in through its link once."
                )
            )
        return _start(room, session, email, device)


def end(room: Newsroom, sign_in: str | None) -> None:
    with room.db.write() as session:
        session.execute(delete(SignIn).where(SignIn.hash == sign_in))


def follow_the_environment(room: Newsroom) -> None:
    """At the desk's start. Other sign-in settings than last time sign everyone out."""
    given = room.environment
    if not given.has_sign_in:
        return
    secret = given.oidc_client_secret and given.oidc_client_secret.get_secret_value()
    provider = secret and room.vault.derive(f"{given.oidc_issuer} {given.oidc_client_id} {secret}")
    set_up = digest(given.sign_in, provider)
    with room.db.write() as session:
        if key_values.get(session, "sign_in_set_up", set_up) != set_up:
            session.execute(delete(SignIn))
        key_values.put(session, "sign_in_set_up", set_up)
        members.shut_out_former(room, session)


def _spend(room: Newsroom, session: Session, invitation: str) -> str:
    """Of two taps at once, only one deletes the row."""
    unused = (Invitation.hash == invitation, Invitation.expires_at > room.now())
    spending = delete(Invitation).where(*unused).returning(Invitation.email)
    email: str | None = session.scalar(spending)
    if email is None:
        raise WartaError(_NO_INVITATION)
    return email


def _start(room: Newsroom, session: Session, email: str, device: Device) -> str:
    if email not in members.roles(room, session):
        raise WartaError(
            msg(
                "{email} is not one of this desk's editors. Use another account, or ask an owner"
                " to add this one in Settings.",
                email=email,
            )
        )
    token, now = new_token(), room.now()
    sign_ins.drop_expired(session, now)
    session.execute(delete(SignIn).where(SignIn.hash == device.earlier))
    session.add(
        SignIn(
            hash=digest(token),
            email=email,
            browser=device.browser,
            seen_at=now,
            expires_at=now + LIFE,
        )
    )
    return token

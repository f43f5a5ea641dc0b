"""Signed-in devices, unused invitations, and the provider's accounts that invitations have bound.

Each row is named by a hash, so the database holds nothing that signs anyone in.
"""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.orm import Mapped, Session, mapped_column

from pipeline.store.base import Table


class SignIn(Table):
    __tablename__ = "sign_ins"

    hash: Mapped[str] = mapped_column(primary_key=True)  # of the device's cookie
    email: Mapped[str]
    browser: Mapped[str]
    seen_at: Mapped[datetime]
    expires_at: Mapped[datetime]


class Invitation(Table):
    __tablename__ = "invitations"

    hash: Mapped[str] = mapped_column(primary_key=True)  # of the link's token
    email: Mapped[str]
    made_by: Mapped[str | None]  # None from the command line
    expires_at: Mapped[datetime]


class BoundAccount(Table):
    __tablename__ = "bound_accounts"

    hash: Mapped[str] = mapped_column(primary_key=True)  # of the issuer and its id for the account
    email: Mapped[str]
    bound_at: Mapped[datetime]


TABLES = (SignIn, Invitation, BoundAccount)


def keep_to(session: Session, members: Collection[str], owners: Collection[str]) -> None:
    """Forgets everyone else, so that listing them again later revives nothing."""
    for table in TABLES:
        session.execute(delete(table).where(table.email.not_in(members)))
    by_a_former_owner = Invitation.made_by.is_not(None) & Invitation.made_by.not_in(owners)
    session.execute(delete(Invitation).where(by_a_former_owner))


def drop_expired(session: Session, now: datetime) -> None:
    for table in (SignIn, Invitation):
        session.execute(delete(table).where(table.expires_at <= now))

"""Connected accounts, and X sign-ins that are under way."""

import secrets
from datetime import datetime

from pydantic import SecretStr
from sqlalchemy import delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from core.contracts.base import Platform
from core.messages import Message
from core.text.hashing import digest
from pipeline.store import identities
from pipeline.store.base import Table
from pipeline.store.database import lock

FROM_PAGE = "page"


class Account(Table):
    __tablename__ = "accounts"

    platform: Mapped[Platform] = mapped_column(primary_key=True)
    # FROM_PAGE, or the hash of a token in the environment, so that a new token starts afresh.
    origin: Mapped[str] = mapped_column(primary_key=True)
    # New at each connection in Settings, and kept through renewals. See `identities`.
    credential: Mapped[str | None] = mapped_column(default=lambda: secrets.token_hex(16))
    access_token: Mapped[str | None]  # sealed
    refresh_token: Mapped[str | None]  # sealed
    user_id: Mapped[str | None]
    username: Mapped[str | None]
    api_url: Mapped[str | None]
    issued_at: Mapped[datetime]  # when Warta got the present token
    expires_at: Mapped[datetime | None]  # None where the platform has not said
    refreshing_until: Mapped[datetime | None]  # one worker's claim on the refresh token
    renewal_tried_at: Mapped[datetime | None]
    renewal_error: Mapped[Message | None]
    refused_at: Mapped[datetime | None]  # set while the platform rejects the token
    tested_at: Mapped[datetime | None]
    quota_used: Mapped[int | None]
    quota_total: Mapped[int | None]
    quota_read_at: Mapped[datetime | None]


class XLogin(Table):
    __tablename__ = "x_logins"

    state: Mapped[str] = mapped_column(primary_key=True)
    verifier: Mapped[str | None]  # sealed; None once X has sent the browser back
    redirect_uri: Mapped[str]
    started_by: Mapped[str]
    started_at: Mapped[datetime]
    error: Mapped[Message | None]


def origin_of(environment_token: SecretStr | None) -> str:
    return digest(environment_token.get_secret_value()) if environment_token else FROM_PAGE


def find(session: Session, platform: Platform, origin: str) -> Account | None:
    return session.get(Account, (platform, origin), populate_existing=True)


def locked(session: Session, platform: Platform, origin: str, now: datetime) -> Account | None:
    """The account, to change. A token in the environment gets its row on first use."""
    lock(session, f"account:{platform}")
    account = find(session, platform, origin)
    if account is None and origin != FROM_PAGE:
        account = Account(platform=platform, origin=origin, issued_at=now)
        session.add(account)
    return account


def forget(session: Session, platform: Platform) -> None:
    lock(session, f"account:{platform}")
    identities.expect_none(session, platform)
    session.execute(
        delete(Account).where(Account.platform == platform, Account.origin == FROM_PAGE)
    )


def login(session: Session, state: str) -> XLogin | None:
    """`state` comes from an address, and Postgres refuses some characters."""
    return session.get(XLogin, state) if state.isascii() and state.isprintable() else None


def open_login(session: Session, by: str, redirect_uri: str, since: datetime) -> XLogin | None:
    return session.scalar(
        select(XLogin).where(
            XLogin.started_by == by,
            XLogin.redirect_uri == redirect_uri,
            XLogin.verifier.is_not(None),
            XLogin.started_at > since,
        )
    )


def drop_logins(session: Session, before: datetime) -> None:
    session.execute(delete(XLogin).where(XLogin.started_at < before))

"""X's tokens, and their refresh across threads, processes and machines.

A refresh token works once. Whoever needs it takes a lease on the account's row in one short
transaction, calls X with no lock held, and saves the new pair before anyone may use it.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import stamina
from sqlalchemy.exc import OperationalError

from connectors.platforms import x_login
from connectors.platforms.tokens import TokenProvider, TokenUnavailable
from connectors.platforms.x_login import Grant, SignInEnded
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity, records
from pipeline.store import accounts
from pipeline.store.accounts import FROM_PAGE, Account

EARLY = timedelta(minutes=5)  # so that a token does not expire in the middle of a thread
POLL_SECONDS = 0.1


def refusal(origin: str) -> Message:
    if origin == FROM_PAGE:
        return msg("X no longer accepts this sign-in. Connect X again in Settings.")
    return msg("X refused WARTA_X_ACCESS_TOKEN. Replace it and restart Warta.")


@dataclass(frozen=True)
class FixedToken:
    """A token from the environment, which comes with nothing to refresh it."""

    room: Newsroom

    def token(self) -> str:
        assert self.room.environment.x_access_token
        return self.room.environment.x_access_token.get_secret_value()

    def refresh(self, rejected: str) -> str:
        records.note(self.room, Platform.X, refused_at=self.room.now())
        raise WartaError(refusal(records.origin(self.room, Platform.X)))


@dataclass(frozen=True)
class StoredTokens:
    """Call these outside any write transaction."""

    room: Newsroom
    credential: str | None = None  # if given, no other sign-in's token is ever handed out

    def token(self) -> str:
        with self.room.db.read() as session:
            account = self._usable(accounts.find(session, Platform.X, FROM_PAGE))
        token = self._open(account.access_token)
        left = account.expires_at - self.room.now() if account.expires_at else timedelta.max
        if left <= timedelta():
            return self.refresh(token)
        if left < EARLY and account.refresh_token:
            with suppress(TokenUnavailable):
                return self.refresh(token)
        return token

    def refresh(self, rejected: str) -> str:
        connections = self.room.connections()
        lease = timedelta(seconds=2 * connections.platform_timeout_seconds)  # connect, then read
        while True:
            with self.room.db.write() as session:
                now = self.room.now()
                account = self._usable(accounts.locked(session, Platform.X, FROM_PAGE, now))
                if (token := self._open(account.access_token)) != rejected:
                    return token
                if account.refreshing_until is None or account.refreshing_until <= now:
                    account.refreshing_until = now + lease
                    spent = account.refresh_token
                    break
            time.sleep(POLL_SECONDS)
        try:
            if spent is None:
                raise SignInEnded(refusal(FROM_PAGE))
            grant = x_login.refresh(connections, self._open(spent))
        except WartaError as error:
            if self._settle(spent, error):
                raise
            return self.token()
        return grant.access_token if self._settle(spent, grant) else self.token()

    # X has already spent the old token, so a database that is away is worth waiting for.
    @stamina.retry(on=OperationalError, attempts=None, timeout=120)
    def _settle(self, spent: str | None, outcome: Grant | WartaError) -> bool:
        """False where the account has moved on meanwhile, as when an owner reconnects it."""
        with self.room.db.write() as session:
            now = self.room.now()
            account = accounts.locked(session, Platform.X, FROM_PAGE, now)
            if account is None or account.refresh_token != spent:
                return False
            account.refreshing_until, account.renewal_tried_at = None, now
            if isinstance(outcome, Grant):
                _keep(self.room, account, outcome, now)
            elif isinstance(outcome, SignInEnded):
                account.refused_at = now
            else:
                account.renewal_error = outcome.message
        return True

    def _usable(self, account: Account | None) -> Account:
        identity.require_unchanged(Platform.X, account, self.credential)
        if account is None:
            raise WartaError(msg("X has been disconnected. Connect it in Settings."))
        if account.refused_at:
            raise WartaError(refusal(FROM_PAGE))
        return account

    def _open(self, sealed: str | None) -> str:
        assert sealed is not None
        return self.room.vault.open(sealed)


def provider(room: Newsroom, credential: str | None = None) -> TokenProvider | None:
    """None only where X is not set up: a broken account raises when its token is asked for."""
    if room.environment.x_access_token:
        return FixedToken(room)
    is_set_up = credential or records.record(room, Platform.X)
    return StoredTokens(room, credential) if is_set_up else None


def store(room: Newsroom, grant: Grant, *, user_id: str | None, username: str | None) -> None:
    """Replaces the connected account."""
    account = Account(platform=Platform.X, origin=FROM_PAGE, user_id=user_id, username=username)
    _keep(room, account, grant, room.now())
    with room.db.write() as session:
        accounts.forget(session, Platform.X)
        session.add(account)


def _keep(room: Newsroom, account: Account, grant: Grant, now: datetime) -> None:
    account.access_token = room.vault.seal_again(grant.access_token)
    if grant.refresh_token:
        account.refresh_token = room.vault.seal_again(grant.refresh_token)
    account.issued_at, account.expires_at = now, now + timedelta(seconds=grant.expires_in)
    account.refused_at = account.renewal_error = None

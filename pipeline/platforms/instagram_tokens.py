"""Instagram's token: the one in the environment or pasted in Settings, or its latest renewal."""

from contextlib import suppress
from dataclasses import dataclass

from connectors.platforms.instagram import InstagramClient
from connectors.platforms.tokens import TokenProvider
from core.contracts.base import Platform
from core.messages import Message, WartaError, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity, records
from pipeline.store import accounts
from pipeline.store.accounts import FROM_PAGE, Account
from pipeline.store.vault import WrongKey


def refusal(origin: str) -> Message:
    if origin == FROM_PAGE:
        return msg("Instagram refused the token. Paste a new one in Settings.")
    return msg("Instagram refused WARTA_INSTAGRAM_ACCESS_TOKEN. Replace it and restart Warta.")


def current_token(room: Newsroom, account: Account | None) -> str:
    sealed = account.access_token if account else None
    if given := room.environment.instagram_access_token:
        # A machine without the key cannot read the renewal, but has the token that it came from.
        with suppress(WrongKey):
            if sealed:
                return room.vault.open(sealed)
        return given.get_secret_value()
    if sealed is None:
        raise WartaError(msg("Instagram has been disconnected. Connect it in Settings."))
    return room.vault.open(sealed)


@dataclass(frozen=True)
class InstagramTokens:
    room: Newsroom
    origin: str
    credential: str | None = None  # if given, no other connection's token is ever handed out

    def token(self) -> str:
        with self.room.db.read() as session:
            return self._token(accounts.find(session, Platform.INSTAGRAM, self.origin))

    def refresh(self, rejected: str) -> str:
        """A dead token cannot be renewed, but a newer one may have been saved meanwhile."""
        with self.room.db.write() as session:
            account = accounts.locked(session, Platform.INSTAGRAM, self.origin, self.room.now())
            if (token := self._token(account)) != rejected:
                return token
            if account:
                account.refused_at = self.room.now()
        raise WartaError(refusal(self.origin))

    def _token(self, account: Account | None) -> str:
        if self.origin == FROM_PAGE:
            identity.require_unchanged(Platform.INSTAGRAM, account, self.credential)
        return current_token(self.room, account)


@dataclass(frozen=True)
class InstagramAccount:
    user_id: str
    api_url: str
    tokens: InstagramTokens


def account(room: Newsroom, credential: str | None = None) -> InstagramAccount | None:
    """None only where Instagram is not set up."""
    given, source = room.environment, records.origin(room, Platform.INSTAGRAM)
    if source != FROM_PAGE:
        user_id, api_url = given.instagram_user_id, given.instagram_api_url
    else:
        row = records.record(room, Platform.INSTAGRAM)
        identity.require_unchanged(Platform.INSTAGRAM, row, credential)
        if row is None:
            return None
        user_id, api_url = row.user_id, row.api_url or given.instagram_api_url
        credential = row.credential
    if user_id is None:
        raise WartaError(
            msg("Instagram has a token but no account ID. Set WARTA_INSTAGRAM_USER_ID.")
        )
    return InstagramAccount(user_id, api_url, InstagramTokens(room, source, credential))


def host(room: Newsroom) -> str:
    found = account(room)
    return found.api_url if found else room.environment.instagram_api_url


def client(room: Newsroom, credential: str | None = None) -> InstagramClient:
    if (found := account(room, credential)) is None:
        raise records.disconnected(room, Platform.INSTAGRAM)
    return client_at(room, found.api_url, found.user_id, found.tokens)


def client_at(room: Newsroom, host: str, user_id: str, tokens: TokenProvider) -> InstagramClient:
    given = room.environment
    return InstagramClient(
        host, given.instagram_api_version, user_id, tokens, given.platform_timeout_seconds, room.now
    )

"""Encrypts ("seals") stored secrets with a key that is kept outside the database."""

import base64
import hmac
import secrets
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock
from pydantic import SecretStr

from core.messages import Message, WartaError, msg
from core.settings import Environment

SHORTEST_KEY = 16
FEWEST_DIFFERENT_CHARACTERS = 8

_ANOTHER_KEY = msg(
    "A stored secret was encrypted with another key. Put back secret.key or"
    " WARTA_SECRET_KEY, or enter the secret again in Settings."
)


class WrongKey(WartaError):
    pass


class UnreadableSecret(SecretStr):
    """A secret that is set but does not open. Only the work that asks for its value stops."""

    def get_secret_value(self) -> str:
        raise WrongKey(_ANOTHER_KEY)


def require_readable(*needed: SecretStr | None) -> None:
    if any(isinstance(secret, UnreadableSecret) for secret in needed):
        raise WrongKey(_ANOTHER_KEY)


class Vault:
    def __init__(self, environment: Environment) -> None:
        self._given, self._old = environment.secret_key, environment.old_secret_key
        self.key_file = environment.home / "secret.key"

    @property
    def weakness(self) -> Message | None:
        key = self._key()
        if not key or (len(key) >= SHORTEST_KEY and len(set(key)) >= FEWEST_DIFFERENT_CHARACTERS):
            return None
        return msg(
            "The secret key is too easy to guess, so no new secret is saved. Move its value to"
            " WARTA_OLD_SECRET_KEY, set WARTA_SECRET_KEY to {limit} or more random characters,"
            " and restart Warta.",
            limit=SHORTEST_KEY,
        )

    def derive(self, purpose: str) -> str:
        """A stable secret for one purpose, which tells nothing about the key."""
        return _derived(self._key() or self._new_key(), purpose).hex()

    def seal(self, secret: str) -> str:
        if weakness := self.weakness:
            raise WartaError(weakness)
        return self.seal_again(secret)

    def seal_again(self, secret: str) -> str:
        """Even under a weak key, for what replaces a stored secret: a renewed token comes once."""
        return _cipher(self._key() or self._new_key()).encrypt(secret.encode()).decode()

    def open(self, sealed: str) -> str:
        for key in (self._key(), self._old and self._old.get_secret_value()):
            if key and (secret := _opened(key, sealed)) is not None:
                return secret
        raise WrongKey(_ANOTHER_KEY)

    def opens(self, sealed: str) -> bool:
        with suppress(WrongKey):
            self.open(sealed)
            return True
        return False

    def secret(self, sealed: str) -> SecretStr:
        try:
            return SecretStr(self.open(sealed))
        except WrongKey:
            return UnreadableSecret(sealed)

    def moved(self, sealed: str) -> str:
        """What only the old key opens, sealed with the present one. Anything else is unchanged."""
        if _opened(self._key(), sealed) is None and self.opens(sealed):
            return self.seal(self.open(sealed))
        return sealed

    def _key(self) -> str:
        """Empty until there is one. The file is read each time, so putting it back is enough."""
        if self._given:
            return self._given.get_secret_value()
        with suppress(FileNotFoundError):
            return self.key_file.read_text(encoding="utf-8", errors="replace").strip()
        return ""

    def _new_key(self) -> str:
        self.key_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.key_file.with_suffix(".lock")):
            if not self._key():
                self.key_file.touch(mode=0o600)
                self.key_file.write_text(secrets.token_urlsafe(32))
            return self._key()


def _derived(key: str, purpose: str) -> bytes:
    return hmac.digest(key.encode(), purpose.encode(), "sha256")


def _cipher(key: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(_derived(key, "vault")))


def _opened(key: str, sealed: str) -> str | None:
    with suppress(InvalidToken):
        return _cipher(key).decrypt(sealed).decode()
    return None

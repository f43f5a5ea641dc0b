"""Encrypts stored secrets with a key that is kept outside the database."""

import base64
import hmac
import secrets
from functools import cached_property

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from core.messages import WartaError, msg
from core.settings import Settings


class WrongKey(WartaError):
    pass


class Vault:
    def __init__(self, settings: Settings) -> None:
        self._given = settings.secret_key
        self.key_file = settings.home / "secret.key"

    @cached_property
    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(bytes.fromhex(self.derive("vault"))))

    def derive(self, purpose: str) -> str:
        """A stable secret for one purpose, which tells nothing about the key."""
        return hmac.new(self._key.encode(), purpose.encode(), "sha256").hexdigest()

    @cached_property
    def _key(self) -> str:
        if self._given:
            return self._given.get_secret_value()
        self.key_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.key_file.with_suffix(".lock")):
            self.key_file.touch(mode=0o600)
            if not self.key_file.read_text():
                self.key_file.write_text(secrets.token_urlsafe(32))
            return self.key_file.read_text().strip()

    def seal(self, secret: str) -> str:
        return self._cipher.encrypt(secret.encode()).decode()

    def open(self, sealed: str) -> str:
        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise WrongKey(
                msg(
                    "A stored secret was encrypted with another key. Put back secret.key or"
                    " WARTA_SECRET_KEY, or enter the secret again in Settings."
                )
            ) from None

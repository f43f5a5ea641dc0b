"""Encrypts stored secrets with a key that is kept outside the database."""

import base64
import hashlib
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
        key = self._given.get_secret_value() if self._given else self._key_from_file()
        return Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))

    def _key_from_file(self) -> str:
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

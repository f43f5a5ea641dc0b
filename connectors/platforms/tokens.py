"""How a platform client gets its access token, so that no token travels with the work."""

from dataclasses import dataclass, field
from typing import Protocol

from core.messages import Message, WartaError


class TokenUnavailable(WartaError):
    """The token could not be renewed just now, and a later try may succeed."""


class TokenProvider(Protocol):
    """Both methods raise TokenUnavailable for a passing fault, and WartaError for a lasting one."""

    def token(self) -> str: ...

    def refresh(self, rejected: str) -> str:
        """A token in place of the one that the platform has just refused."""


@dataclass(frozen=True)
class LoneToken:
    """A token that is not stored, so that nothing can renew it."""

    secret: str = field(repr=False)
    if_refused: Message

    def token(self) -> str:
        return self.secret

    def refresh(self, rejected: str) -> str:
        raise WartaError(self.if_refused)

"""The three ways in which a platform call fails. They differ in what may be done next."""

from connectors.billing import MaybeCharged
from core.messages import Message, WartaError


class Refused(WartaError):
    """Nothing happened, and the same request would be refused again."""


class DuplicateText(Refused):
    """X already has a post with this text."""


class Gone(Refused):
    """The container or post does not exist any more."""


class NotPermitted(Refused):
    """The token works, but may not do this."""


class Postponed(WartaError):
    """Nothing happened, and the same request may be sent later."""


class Spoilt(Postponed):
    """The upload is of no use, but a new one may work."""


class Limited(Postponed):
    """A rate limit or quota. `reset_seconds` is None where the platform names no time."""

    def __init__(self, message: Message, reset_seconds: float | None = None) -> None:
        super().__init__(message)
        self.reset_seconds = reset_seconds


class Unsure(WartaError):
    """It may have taken effect. A publishing request must not be repeated without a look."""

    def __init__(self, message: Message, *, resendable: bool = True) -> None:
        super().__init__(message)
        self.resendable = resendable


class Unanswered(Unsure, MaybeCharged):
    """No answer came at all, not even an error."""

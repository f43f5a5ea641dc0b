"""Which failed model calls are worth sending again."""

import stamina

from core.messages import Message, WartaError

LONGEST_WAIT_SECONDS = 30


class PassingFailure(WartaError):
    """The service was busy or out of reach, and did no work that it would charge for."""

    def __init__(self, message: Message, retry_after: str = "") -> None:
        super().__init__(message)
        self.wait_seconds = float(retry_after) if retry_after.isdecimal() else None


def _wait_after(error: BaseException) -> bool | float:
    if not isinstance(error, PassingFailure):
        return False
    if not error.wait_seconds:
        return True
    # A service may ask for days. An editor is better served by the error.
    return error.wait_seconds <= LONGEST_WAIT_SECONDS and error.wait_seconds


retry_passing_failures = stamina.retry(on=_wait_after, attempts=3, timeout=90, wait_initial=0.5)

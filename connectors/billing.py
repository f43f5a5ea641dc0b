"""What a connector tells the spending caps about a call."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from core.messages import Outage


@dataclass
class Cost:
    dollars: float
    input_tokens: int = 0
    output_tokens: int = 0


class MaybeCharged(Outage):
    """The request arrived, so the service may bill it although no answer came back."""


class ConnectionBroke(MaybeCharged):
    """Another try often mends it, but is another call to pay for."""


@dataclass
class XUse:
    """What X bills a call by. A new post is not here: it is paid for when it is approved."""

    posts_read: int = 0
    own_posts_read: int = 0  # for their figures
    users_read: int = 0
    deletions: int = 0
    alt_texts: int = 0


# Takes the most that a call can use. The caller lowers that to what the answer shows.
XMeter = Callable[[XUse], AbstractContextManager[XUse]]

"""What a connector tells the spending caps about a call."""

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

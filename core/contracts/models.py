"""Calls to a language model."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from core.contracts.base import Contract, ModelAgent


class ModelRequest(Contract):
    agent: ModelAgent
    prompt_version: str  # short hash of the prompt's Markdown
    system: str
    user: str
    reply_schema: dict[str, Any]
    max_tokens: int


class ModelReply(Contract):
    text: str
    stop: Literal["done", "cut_off", "refused", "invalid"]
    input_tokens: int = 0
    output_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0


class Attempt(Contract):
    """One try of one agent. `fault` is None where the reply was good."""

    agent: str  # the name of its prompt, since one agent's model may serve several
    prompt_version: str
    input_hash: str
    number: int
    fault: str | None
    outcome: Literal["accepted", "retried", "handed_over"]


class Writer(Protocol):
    model: str

    def complete(self, request: ModelRequest) -> ModelReply:
        """Raises WartaError when the service gives no reply."""


AttemptLog = Callable[[Attempt], None]

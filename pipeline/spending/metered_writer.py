"""Chooses each agent's model, and puts the cache, the caps and a concurrency limit around it."""

import importlib
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, partial

import stamina

from connectors.billing import ConnectionBroke
from connectors.writers.claude import ClaudeWriter
from connectors.writers.local import LocalWriter
from core.contracts.base import ModelAgent
from core.contracts.models import ModelReply, ModelRequest, Writer
from core.messages import Outage, WartaError, msg
from core.preferences import Preferences
from core.settings import Connections
from core.text.hashing import digest
from pipeline.newsroom import Newsroom
from pipeline.spending import caps, model_results
from pipeline.spending.prices import model_price

KEEP_DAYS = 30
CACHE_WRITE_RATE, CACHE_READ_RATE = 1.25, 0.1


def choice_for(agent: ModelAgent, connections: Connections, preferences: Preferences) -> str:
    if agent in preferences.models:
        return preferences.models[agent]
    if connections.anthropic_api_key:
        return f"claude:{preferences.claude_model}"
    return f"local:{connections.local_model}" if connections.local_model_url else "builtin"


def warm_up(room: Newsroom) -> None:
    """Claude's SDK takes seconds to import. The day's first story should not wait for that."""
    if room.connections().anthropic_api_key:
        importlib.import_module("anthropic")


@cache
def _seats(provider: str, count: int) -> threading.Semaphore:
    return threading.Semaphore(count)


@dataclass
class MeteredWriter:
    room: Newsroom
    writer: Writer
    model: str
    seats: threading.Semaphore
    price: tuple[float, float]  # dollars for a million tokens, in and out
    salt: str
    draft_id: int | None
    recording: Callable[[], AbstractContextManager[None]]

    def complete(self, request: ModelRequest) -> ModelReply:
        key = digest(request, self.model, self.salt)
        if reply := self.room.cache.get(key, ModelReply):
            return reply
        try:
            with self.seats, self.recording():
                return self._paid_reply(request, key)
        except caps.CapReached:
            raise
        except WartaError as error:
            raise Outage(error.message) from None

    @stamina.retry(on=ConnectionBroke, attempts=3, timeout=90, wait_initial=0.5)
    def _paid_reply(self, request: ModelRequest, key: str) -> ModelReply:
        # No token is shorter than a byte, whatever the language.
        most_input = len(request.model_dump_json().encode()) * CACHE_WRITE_RATE
        most = self._dollars(most_input, request.max_tokens)
        with caps.paying(
            self.room, request.agent, most, draft_id=self.draft_id, model=self.model
        ) as cost:
            reply = self.writer.complete(request)
            self.room.cache.put(key, reply, KEEP_DAYS)
            written, read = reply.cache_write_tokens, reply.cache_read_tokens
            billed_input = reply.input_tokens + written * CACHE_WRITE_RATE + read * CACHE_READ_RATE
            cost.dollars = self._dollars(billed_input, reply.output_tokens)
            cost.input_tokens = reply.input_tokens + written + read
            cost.output_tokens = reply.output_tokens
        return reply

    def _dollars(self, tokens_in: float, tokens_out: float) -> float:
        return (tokens_in * self.price[0] + tokens_out * self.price[1]) / 1e6


def writer_for(
    room: Newsroom, agent: ModelAgent, salt: str = "", draft_id: int | None = None
) -> Writer | None:
    """None means the built-in rules."""
    choice = choice_for(agent, room.connections(), room.preferences())
    return None if choice == "builtin" else writer_of(room, choice, salt, draft_id)


def writer_of(room: Newsroom, choice: str, salt: str = "", draft_id: int | None = None) -> Writer:
    """A model that is not connected is an error."""
    connections, preferences = room.connections(), room.preferences()
    provider, _, model = choice.partition(":")
    writer: Writer
    if provider == "claude" and connections.anthropic_api_key:
        writer = ClaudeWriter(
            model,
            api_key=connections.anthropic_api_key.get_secret_value(),
            base_url=connections.anthropic_base_url,
            timeout_seconds=connections.model_timeout_seconds,
        )
        seats = _seats(provider, connections.claude_concurrency)
        price = model_price(preferences, model)
    elif provider == "local" and connections.local_model_url:
        writer = LocalWriter(
            model,
            url=connections.local_model_url,
            timeout_seconds=connections.model_timeout_seconds,
        )
        seats, price = _seats(provider, connections.local_concurrency), (0, 0)
    else:
        raise WartaError(
            msg("The model {choice} is not connected. Connect it in Settings.", choice=choice)
        )
    recording = partial(model_results.recording, room, connections, choice)
    return MeteredWriter(room, writer, model, seats, price, salt, draft_id, recording)

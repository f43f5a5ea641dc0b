"""Chooses each agent's model, and puts the cache, the caps and a concurrency limit around it."""

import importlib
import threading
from dataclasses import dataclass
from functools import cache

from connectors.writers.claude import ClaudeWriter
from connectors.writers.local import LocalWriter
from core.contracts.models import ModelAgent, ModelReply, ModelRequest, Writer
from core.messages import Outage, WartaError, msg
from core.preferences import Preferences
from core.settings import Settings
from core.text.hashing import digest
from pipeline.newsroom import Newsroom
from pipeline.spending import caps

KEEP_DAYS = 30
CACHE_WRITE_RATE, CACHE_READ_RATE = 1.25, 0.1
# Few enough that a reservation is not too small, even for Indonesian.
CHARACTERS_PER_TOKEN = 2.5


def choice_for(agent: ModelAgent, settings: Settings, preferences: Preferences) -> str:
    if agent in preferences.models:
        return preferences.models[agent]
    if settings.anthropic_api_key:
        return f"claude:{preferences.claude_model}"
    return f"local:{settings.local_model}" if settings.local_model_url else "builtin"


def warm_up(room: Newsroom) -> None:
    """Claude's SDK takes seconds to import. The day's first story should not wait for that."""
    if room.settings().anthropic_api_key:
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

    def complete(self, request: ModelRequest) -> ModelReply:
        key = digest(request, self.model, self.salt)
        if reply := self.room.cache.get(key, ModelReply):
            return reply
        longest_input = len(request.system + request.user) / CHARACTERS_PER_TOKEN
        with self.seats:
            with self.room.db.write() as session:
                charge = caps.reserve(
                    self.room,
                    session,
                    request.agent,
                    self._dollars(longest_input * CACHE_WRITE_RATE, request.max_tokens),
                    draft_id=self.draft_id,
                    model=self.model,
                )
            try:
                reply = self.writer.complete(request)
            except WartaError as error:
                self._settle(charge, ModelReply(text="", stop="invalid"))
                raise Outage(error.message) from None
        self.room.cache.put(key, reply, KEEP_DAYS)
        self._settle(charge, reply)
        return reply

    def _dollars(self, tokens_in: float, tokens_out: float) -> float:
        return (tokens_in * self.price[0] + tokens_out * self.price[1]) / 1e6

    def _settle(self, charge: int, reply: ModelReply) -> None:
        written, read = reply.cache_write_tokens, reply.cache_read_tokens
        billed_input = reply.input_tokens + written * CACHE_WRITE_RATE + read * CACHE_READ_RATE
        with self.room.db.write() as session:
            caps.settle(
                session,
                charge,
                self._dollars(billed_input, reply.output_tokens),
                reply.input_tokens + written + read,
                reply.output_tokens,
            )


def writer_for(
    room: Newsroom, agent: ModelAgent, salt: str = "", draft_id: int | None = None
) -> Writer | None:
    """None means the built-in rules. A chosen model that is not connected is an error."""
    settings, preferences = room.settings(), room.preferences()
    choice = choice_for(agent, settings, preferences)
    provider, _, model = choice.partition(":")
    writer: Writer
    if provider == "builtin":
        return None
    if provider == "claude" and settings.anthropic_api_key:
        writer = ClaudeWriter(
            model,
            api_key=settings.anthropic_api_key.get_secret_value(),
            base_url=settings.anthropic_base_url,
            timeout_seconds=settings.model_timeout_seconds,
        )
        seats = _seats(provider, settings.claude_concurrency)
        # A model with no price counts as the dearest one, so that the caps still hold.
        dearest = max(preferences.model_prices.values(), default=(0, 0))
        price = preferences.model_prices.get(model, dearest)
    elif provider == "local" and settings.local_model_url:
        writer = LocalWriter(
            model, url=settings.local_model_url, timeout_seconds=settings.model_timeout_seconds
        )
        seats, price = _seats(provider, settings.local_concurrency), (0, 0)
    else:
        raise WartaError(
            msg("The model {choice} is not connected. Connect it in Settings.", choice=choice)
        )
    return MeteredWriter(room, writer, model, seats, price, salt, draft_id)

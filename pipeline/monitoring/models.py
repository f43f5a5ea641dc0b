"""The models that are connected, what each last did, and a small real call that tests one."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.contracts.models import ModelRequest
from core.messages import Message, WartaError, msg
from pipeline.accounts.probes import Result
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_painter, metered_writer, model_results

RETEST_AFTER = timedelta(minutes=5)

_TEST_PICTURE = "A game controller on a plain desk"
_TEST_REQUEST = ModelRequest(
    agent="screening",
    prompt_version="test",
    system="This is a test of the connection. Reply in JSON.",
    user="Are you ready?",
    reply_schema={
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": False,
    },
    max_tokens=64,
)


@dataclass(frozen=True)
class ModelState:
    model: str  # claude:NAME, local:NAME or image:NAME
    called_at: datetime | None  # None until it has been called with today's address and key
    error: Message | None
    test_price: float = 0  # where a test costs enough to say so

    @property
    def name(self) -> str:
        return self.model.partition(":")[2]

    @property
    def paints(self) -> bool:
        return self.model.startswith("image:")


def writers(room: Newsroom) -> list[ModelState]:
    connections, preferences = room.connections(), room.preferences()
    connected = [
        connections.anthropic_api_key and f"claude:{preferences.claude_model}",
        connections.local_model_url and f"local:{connections.local_model}",
        *(choice for choice in preferences.models.values() if choice != "builtin"),
    ]
    return [_state(room, str(model)) for model in dict.fromkeys(connected) if model]


def painters(room: Newsroom) -> list[ModelState]:
    connections = room.connections()
    if not (connections.image_api_key or connections.image_api_url):
        return []
    return [_state(room, f"image:{room.preferences().image_model}", metered_painter.price(room))]


def test(room: Newsroom, state: ModelState) -> Result:
    """Counts against the caps, like any call."""
    past_the_cache = secrets.token_hex(8)
    try:
        if state.paints:
            metered_painter.paint(room, _TEST_PICTURE, draft_id=None, salt=past_the_cache)
        else:
            metered_writer.writer_of(room, state.model, past_the_cache).complete(_TEST_REQUEST)
    except WartaError as error:
        return Result(False, error.message)
    return Result(True, msg("{model} answers.", model=state.name))


def retest_failed_writers(room: Newsroom) -> None:
    """Or a model that has recovered would show as failing until someone needs it."""
    for state in writers(room):
        if state.error and state.called_at and room.now() - state.called_at > RETEST_AFTER:
            test(room, state)


def _state(room: Newsroom, model: str, test_price: float = 0) -> ModelState:
    try:
        result = model_results.last(room, room.connections(), model)
    except WartaError as error:
        return ModelState(model, None, error.message, test_price)
    at, fault = (result.at, result.error) if result else (None, None)
    return ModelState(model, at, fault, test_price)

"""How each model's last real call ended. A model is named claude:NAME, local:NAME or image:NAME."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pydantic import BaseModel, SecretStr

from connectors.images.painter import SubjectRefused
from core.messages import Message, WartaError
from core.settings import Connections
from core.text.hashing import digest
from pipeline.newsroom import Newsroom
from pipeline.spending.caps import CapReached
from pipeline.store import key_values

# A result holds for the address and key with which it was got, and for no others.
_DEPENDS_ON = {
    "claude": ("anthropic_base_url", "anthropic_api_key"),
    "local": ("local_model_url",),
    "image": ("image_api_url", "image_api_key"),
}
_FRESH_FOR = timedelta(minutes=1)  # so that a busy line does not write at every call


class ModelResult(BaseModel):
    setup: str
    at: datetime
    error: Message | None


def last(room: Newsroom, connections: Connections, model: str) -> ModelResult | None:
    """Raises WrongKey where the model's key does not open."""
    setup = _setup(connections, model)
    with room.db.read() as session:
        stored = key_values.get(session, f"model-result:{model}")
    result = ModelResult.model_validate(stored) if stored else None
    return result if result and result.setup == setup else None


@contextmanager
def recording(room: Newsroom, connections: Connections, model: str) -> Iterator[None]:
    try:
        yield
    except (CapReached, SubjectRefused):  # neither says that the model is out of order
        raise
    except WartaError as error:
        _record(room, connections, model, error.message)
        raise
    _record(room, connections, model, None)


def _record(room: Newsroom, connections: Connections, model: str, error: Message | None) -> None:
    known, now = last(room, connections, model), room.now()
    if known is None or known.error != error or now - known.at > _FRESH_FOR:
        result = ModelResult(setup=_setup(connections, model), at=now, error=error)
        with room.db.write() as session:
            key_values.put(session, f"model-result:{model}", result.model_dump(mode="json"))


def _setup(connections: Connections, model: str) -> str:
    values = (getattr(connections, name) for name in _DEPENDS_ON[model.partition(":")[0]])
    return digest([v.get_secret_value() if isinstance(v, SecretStr) else v for v in values])

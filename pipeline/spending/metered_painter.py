"""Puts the price, the caps and the cache around the image model."""

from base64 import b64encode

from pydantic import Base64Bytes, BaseModel

from connectors.images.painter import Painter
from core.messages import Message, WartaError, msg
from core.text.hashing import digest
from pipeline.newsroom import Newsroom
from pipeline.spending import caps, model_results
from pipeline.spending.metered_writer import KEEP_DAYS
from pipeline.spending.prices import image_price


class _Painting(BaseModel):
    picture: Base64Bytes


def price(room: Newsroom) -> float:
    """A server that takes no key is the outlet's own, and costs nothing."""
    return image_price(room.preferences()) if room.connections().image_api_key else 0


def obstacle(room: Newsroom) -> Message | None:
    """Why art cannot be generated now."""
    connections = room.connections()
    if not (connections.image_api_key or connections.image_api_url):
        return msg("No image model is connected. Connect one in Settings.")
    with room.db.read() as session:
        return caps.refusal(room, session, price(room))


def paint(room: Newsroom, prompt: str, *, draft_id: int | None, salt: str) -> bytes:
    """The same prompt and salt are paid for once. Raises WartaError."""
    connections, model = room.connections(), room.preferences().image_model
    key = digest("painting", prompt, model, draft_id, salt)
    if painting := room.cache.get(key, _Painting):
        return painting.picture
    if reason := obstacle(room):
        raise WartaError(reason)
    painter = Painter(
        model,
        url=connections.image_api_url,
        api_key=connections.image_api_key.get_secret_value() if connections.image_api_key else None,
        timeout_seconds=connections.model_timeout_seconds,
    )
    with (
        model_results.recording(room, connections, f"image:{model}"),
        caps.paying(room, "art", price(room), draft_id=draft_id, model=model),
    ):
        picture = painter.paint(prompt)
    room.cache.put(key, _Painting(picture=b64encode(picture)), KEEP_DAYS)
    return picture

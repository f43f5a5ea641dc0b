"""The embedding model, loaded once a process."""

from functools import lru_cache

from connectors.embeddings import Encoder, load_encoder
from core.stories.meaning import Meaning


def load_meaning(model: str) -> Meaning | None:
    """Raises WartaError where a model is named and cannot be had."""
    encoder = load_encoder(model)
    return _meaning_of(encoder) if encoder else None


@lru_cache(maxsize=1)
def _meaning_of(encoder: Encoder) -> Meaning:
    return Meaning(encoder)

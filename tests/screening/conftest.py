import pytest

from tests.screening.news import MODEL


@pytest.fixture(params=["none", MODEL], ids=["words", "meaning"])
def either_room(request, make_room):
    """A newsroom without the embedding model, and one with it."""
    return make_room(embedding_model=request.param)

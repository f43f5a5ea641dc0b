import pytest

from tests.standins.sites import Sites


@pytest.fixture
def sites():
    with Sites() as server:
        yield server

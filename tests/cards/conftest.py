import pytest

from tests.standins.painter import PainterStandIn


@pytest.fixture
def painter():
    with PainterStandIn() as painter:
        yield painter

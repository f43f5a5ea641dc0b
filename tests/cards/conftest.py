import pytest

from tests.standins.painter import PainterStandIn
from tests.support.line import claude, sites  # noqa: F401


@pytest.fixture
def painter():
    with PainterStandIn() as painter:
        yield painter

import pytest

from tests.standins.chat import ChatStandIn
from tests.standins.instagram import InstagramStandIn
from tests.standins.x import XStandIn


@pytest.fixture
def x():
    with XStandIn() as standin:
        yield standin


@pytest.fixture
def instagram():
    with InstagramStandIn() as standin:
        yield standin


@pytest.fixture
def chat():
    with ChatStandIn() as standin:
        yield standin

"""A running stand-in of each kind, for any test that names it."""

from contextlib import ExitStack

import pytest

from tests.standins.chat import ChatStandIn
from tests.standins.claude import ClaudeStandIn
from tests.standins.instagram import InstagramStandIn
from tests.standins.local_model import LocalModelStandIn
from tests.standins.painter import PainterStandIn
from tests.standins.sites import Sites
from tests.standins.steam_store import SteamStoreStandIn
from tests.standins.x import XStandIn


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def _running(kind):
    return pytest.fixture(lambda stack: stack.enter_context(kind()))


sites = _running(Sites)
claude = _running(ClaudeStandIn)
local_model = _running(LocalModelStandIn)
x = _running(XStandIn)
instagram = _running(InstagramStandIn)
steam_store = _running(SteamStoreStandIn)
chat = _running(ChatStandIn)


@pytest.fixture
def painter():
    with PainterStandIn() as painter:
        yield painter

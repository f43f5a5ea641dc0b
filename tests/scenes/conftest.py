import pytest

from tests.scenes import offline
from tests.support.app import App


@pytest.fixture
def app(tmp_path, sites):
    """Not yet started, and with no key. A page that fails or a call to outside fails the test."""
    app = App(tmp_path, {"WARTA_PUBLISHING_TIME_SCALE": 0.01})
    app.command = [offline.__name__, str(app.port), sites.url]
    yield app
    app.stop()
    print(log := app.log())
    assert "page_failed" not in log
    assert offline.REFUSED not in log


@pytest.fixture
def accounts(claude, x, instagram):
    """The environment that connects all three."""
    return claude.env | as_environment(x.settings | instagram.settings)


def as_environment(settings):
    return {f"WARTA_{name.upper()}": value for name, value in settings.items()}

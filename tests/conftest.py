import os

import pytest
import stamina
import structlog
from hypothesis import settings

import warta  # noqa: F401  (for its setting of the garbage collector)
from tests import NO_STORE

pytest_plugins = [
    "tests.support.rooms",
    "tests.standins.fixtures",
    "tests.support.app",
    "tests.support.articles",
    "tests.support.browser",
    "tests.support.commands",
    "tests.support.door",
    "tests.support.news",
    "tests.support.full_desk",
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# The default renderer draws every local variable of a traceback, which takes seconds.
structlog.configure([structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()])


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the developer's keys, `.env` or data folder, or polls the default sources."""
    for name in list(os.environ):
        if name.startswith(("WARTA_", "ANTHROPIC_")):
            monkeypatch.delenv(name)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each start compiles anew
    monkeypatch.setenv("WARTA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WARTA_POLL_MINUTES", "0")
    monkeypatch.setenv("WARTA_STEAM_STORE_URL", NO_STORE)
    monkeypatch.setenv("WARTA_CARD_PORT", "0")
    monkeypatch.setenv("WARTA_EMBEDDING_MODEL", "none")
    monkeypatch.setattr("connectors.sources.starters.STARTERS", [])
    monkeypatch.chdir(tmp_path)
    with stamina.set_testing(True, attempts=10, cap=True):
        yield


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no worker is left alone with them at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("scenes", "two_editors", "worker"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI must not skip: {report.longrepr}"
    return report

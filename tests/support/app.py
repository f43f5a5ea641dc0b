"""The real app, in a process of its own."""

import os
import socket
from contextlib import ExitStack

import httpx
import pytest

from tests.support.forks import Fork
from tests.support.rooms import wait_for


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class App:
    """Shares the test's WARTA_HOME, so the `room` fixture reads and writes the app's own data."""

    def __init__(self, folder, environment, port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.environment = {"WARTA_DESK_URL": self.url, **environment}
        self.command = ["warta", "--port", str(self.port)]
        self.launch = Fork
        self._log = folder / f"app-{self.port}.log"
        self._process = None

    def start(self, **environment):
        self.environment |= environment
        given = {name: str(value) for name, value in self.environment.items()}
        self._log.touch()
        self._process = self.launch(
            self.command, cwd=self.folder, env={**os.environ, **given}, log=self._log
        )
        with httpx.Client(trust_env=False) as client:
            wait_for(lambda: self._answers(client), seconds=180)
        return self

    def stop(self):
        """As `kill -9` does."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self, **environment):
        self.stop()
        return self.start(**environment)

    def log(self):
        return self._log.read_text(errors="replace")

    def _answers(self, client):
        assert self._process.poll() is None, f"the app exited:\n{self.log()}"
        try:
            return client.get(f"{self.url}/_stcore/health").is_success
        except httpx.TransportError:
            return False


@pytest.fixture
def start_app(tmp_path):
    """`app = start_app(WARTA_X_API_URL=...)`. A failing test shows the app's log."""
    with ExitStack() as apps:

        def start(*, port=None, **environment):
            app = App(tmp_path, environment, port)
            apps.callback(lambda: print(app.log()))
            apps.callback(app.stop)
            return app.start()

        yield start

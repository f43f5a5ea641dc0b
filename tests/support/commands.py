"""The command, run in this process: a process of its own costs seconds and seldom shows more."""

import json
import signal
import sys
from subprocess import CompletedProcess

import pytest
from structlog.testing import capture_logs

from warta import logs
from warta.cli import main


class Command:
    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments, **environment):
        self.capsys.readouterr()
        with (
            capture_logs(),
            pytest.MonkeyPatch.context() as patch,
            pytest.raises(SystemExit) as ended,
        ):
            # These two would outlast the command.
            patch.setattr(logs, "configure", lambda *_: None)
            patch.setattr(signal, "signal", lambda *_: None)
            patch.setattr(sys, "argv", ["warta", *map(str, arguments)])
            for name, value in environment.items():
                patch.setenv(name, str(value or ""))
            main()
        return CompletedProcess(arguments, ended.value.code, *self.capsys.readouterr())

    def json(self, *arguments, **environment):
        done = self(*arguments, "--json", **environment)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def warta(capsys):
    return Command(capsys)

"""Warta as a package: whatever it needs at run time must be inside it."""

import json
import subprocess
import sys

import httpx

from tests.support.app import App
from tests.support.shared import ROOT


def uv(*arguments):
    options = ["--quiet", "--offline", "--no-build-isolation", "--python", sys.executable]
    subprocess.run([sys.executable, "-m", "uv", *map(str, arguments), *options], check=True)


def test_the_command_and_the_app_work_outside_the_checkout(tmp_path, stack, monkeypatch):
    site = tmp_path / "site"
    uv("pip", "install", "--no-deps", "--no-cache", "--target", site, ROOT)
    monkeypatch.setenv("PYTHONPATH", str(site))

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    assert python("-c", "import core; print(core.__file__)").startswith(str(site))
    [draft] = json.loads(python(site / "bin" / "warta", "run", "--sample", "--top=1", "--json"))[
        "drafts"
    ]
    assert draft["state"] == "ready"

    app = App(tmp_path, {"PYTHONPATH": site})
    app.command[:1] = sys.executable, site / "bin" / "warta"
    app.launch = lambda command, log, **given: subprocess.Popen(command, **given)
    stack.callback(app.stop)
    assert httpx.get(f"{app.start().url}/healthz").is_success

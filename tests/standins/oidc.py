"""Runs oidc.mjs, a real OpenID Connect provider."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

CLIENT_SECRET = "client-secret-of-the-test"


@contextmanager
def provider(desk_url, people):
    """Yields the environment that points a desk at it. `people` maps names to their claims."""
    modules = Path(os.environ.get("TEST_NODE_MODULES", ""))
    if not (shutil.which("node") and (modules / "oidc-provider").is_dir()):
        pytest.skip("TEST_NODE_MODULES names no folder that holds oidc-provider")
    client = {
        "client_id": "warta",
        "client_secret": CLIENT_SECRET,
        "redirect_uris": [f"{desk_url}/oauth2callback"],
    }
    config = json.dumps({"client": client, "people": people})
    command = ["node", Path(__file__).with_suffix(".mjs"), modules.resolve(), config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            ready = next(line for line in process.stdout if line.startswith("ready "))
            yield {
                "WARTA_OIDC_ISSUER": ready.split()[1],
                "WARTA_OIDC_CLIENT_ID": "warta",
                "WARTA_OIDC_CLIENT_SECRET": CLIENT_SECRET,
            }
        finally:
            process.kill()

"""Caddy on loopback, running the Caddyfile that the docs show."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.app import free_port
from tests.support.rooms import wait_for
from tests.support.shared import ROOT

# Its own authority signs the certificate, so it calls nobody and changes nothing on the machine.
KEEP_TO_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
}
"""


@contextmanager
def in_front_of(port, folder):
    """Yields the https:// address, and the file of the authority that vouches for it."""
    if shutil.which("caddy") is None:
        pytest.skip("Caddy is not on PATH")
    [shown] = re.findall(r"```caddyfile\n(.*?)```", (ROOT / "docs/phone.md").read_text(), re.S)
    host = f"localhost:{free_port()}"
    site = shown.replace("desk.example.com", host).replace(":8501", f":{port}")
    assert site.startswith(f"{host} {{")
    folder.mkdir()
    (folder / "Caddyfile").write_text(KEEP_TO_LOOPBACK + site)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment = {"PATH": os.environ["PATH"], **homes}
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=environment) as process:
        try:
            wait_for(lambda: process.poll() or any(folder.rglob("localhost.json")))
            assert process.poll() is None
            yield f"https://{host}", folder / "caddy/pki/authorities/local/root.crt"
        finally:
            process.kill()

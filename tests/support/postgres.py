"""A Postgres server of a test's own, which it may restart."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager

from tests.support.app import free_port


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, *command):
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        subprocess.run(command, cwd=self.folder, user=user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c fsync=off -N 200"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")


@contextmanager
def own_cluster():
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(folder)
        cluster.run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync", "data")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()

"""Processes that are forked with Warta already imported, which saves seconds at each start."""

import multiprocessing
import os
import runpy
import sys
from types import ModuleType

import pytest

_forks = multiprocessing.get_context("forkserver")
# Streamlit imports the last two when it first draws a component.
_forks.set_forkserver_preload(
    ["warta.cli", "warta.web.server", "anthropic", "trafilatura", "pandas", "pyarrow"]
)


class Fork:
    """What `Popen` gives for `python -m MODULE ARGUMENTS`, with its output added to `log`."""

    def __init__(self, module_and_arguments, *, cwd, env, log):
        self._process = _forks.Process(target=_run, args=(module_and_arguments, cwd, env, log))
        # A fork reruns the main script, and Streamlit's AppTest leaves a page in its place.
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
            self._process.start()
        self.kill, self.wait = self._process.kill, self._process.join

    def poll(self):
        return self._process.exitcode


def _run(module_and_arguments, cwd, env, log):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = module_and_arguments
    runpy.run_module(sys.argv[0], run_name="__main__")

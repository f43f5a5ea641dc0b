"""Two editors do whatever their pages offer, in any order, while the platforms fail.

`docs/development.md` says how to run it for longer.
"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.pipeline.two_editors.machine import TwoEditors
from tests.pipeline.two_editors.reached import Reached
from tests.pipeline.two_editors.world import World

RUNS = int(os.environ.get("TEST_DESK_RUNS", 3))
SEED = int(os.environ.get("TEST_DESK_SEED", 1))
MOVES_A_RUN = 50
MUST_REACH = (
    "edit",
    "approve",
    "approve, refused",
    "press, refused",
    "post is scheduled",
    "post is unknown",
    "posted after a doubt",
    "waits for its account",
    "correct",
    "take_down",
)


@pytest.mark.timeout(60 * RUNS)
def test_whatever_two_editors_do_the_desk_keeps_its_promises(new_desks):
    reached = Reached()

    # Hypothesis only seeds each run. Left to choose the moves, it favours short and repetitive
    # runs, and few of those get as far as a doubt.
    @seed(SEED)
    @settings(max_examples=RUNS, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.randoms(use_true_random=True))
    def one_run(random):
        with TemporaryDirectory() as home, ExitStack() as stack:
            shutil.copy(new_desks("sqlite"), home)
            TwoEditors(World(stack, Path(home)), random, reached).run(MOVES_A_RUN)

    one_run()
    print(reached.table())
    assert [name for name in MUST_REACH if not reached[name]] == []

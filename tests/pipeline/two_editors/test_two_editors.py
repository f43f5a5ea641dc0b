"""Two editors do whatever their pages offer, in any order, while the platforms fail.

`docs/development.md` says how to run it for longer.
"""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from tests.pipeline.two_editors.machine import TwoEditors
from tests.pipeline.two_editors.reached import Reached
from tests.pipeline.two_editors.world import World

RUNS = int(os.environ.get("TEST_DESK_RUNS", 4))
SEED = int(os.environ.get("TEST_DESK_SEED", 1))
SPARE_RUNS = 6  # made only while a hard situation has not come up
MOVES_A_RUN = 40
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
    "carousel is live",
    "round_up draft is live",
    "own draft is live",
    "story is posted",
    "failed slide",
    "expired slide",
    "killed worker",
)


@pytest.mark.timeout(60 * (RUNS + SPARE_RUNS))
def test_whatever_two_editors_do_the_desk_keeps_its_promises(new_desks):
    reached = Reached()
    for run in range(RUNS + SPARE_RUNS):
        if run >= RUNS and all(reached[name] for name in MUST_REACH):
            break
        with TemporaryDirectory() as home, ExitStack() as stack:
            shutil.copy(new_desks("sqlite"), home)
            # Plain dice: Hypothesis favours short, repetitive runs, and few get as far as a doubt.
            desk = TwoEditors(World(stack, Path(home)), Random(f"{SEED} {run}"), reached, run)
            try:
                desk.run(MOVES_A_RUN)
            except Exception as error:
                error.add_note("\n".join([f"Run {run}:", *desk.notes]))
                raise
    print(reached.table())
    assert [name for name in MUST_REACH if not reached[name]] == []

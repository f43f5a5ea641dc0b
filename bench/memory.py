"""Memory over 300 runs in the real app process, each from a new feed to a draft at the gate.

Screening compares new items with the latest 1,200, so the desk starts with that many. With
`--empty` it starts with none, and memory also shows that window filling. `--long` makes 2,000
runs: the first half fills screening's memory of drafts, and the second shows what grows after that.
"""

import sys
from contextlib import ExitStack
from statistics import linear_regression, median
from subprocess import DEVNULL

import psutil

from bench.drafting_rig import rig
from core.contracts.items import FetchOrder
from core.settings import Environment
from core.stories.pairs import CONTEXT
from pipeline.desk import health, runs
from pipeline.news.placing import MOST_REMEMBERED
from tests.support.app import free_port
from tests.support.line import feed_of, spawn
from tests.support.rooms import wait_for

RUNS = 300
ITEMS_A_RUN = 2


def main(count: int, stored: int) -> None:
    model, tenth = Environment.model_fields["embedding_model"].default, count // 10
    with rig(embedding_model=model) as bench, ExitStack() as stack:
        app = spawn(stack, "--port", free_port(), output=DEVNULL, **bench.environment)
        wait_for(lambda: health.is_up(bench.room))
        if stored:
            runs.fetch(bench.room, FetchOrder(addresses=[feed_of(bench.sites, stored)]), "bench")
            wait_for(lambda: not runs.activity(bench.room), 600)
        megabytes, medians, drafts = [], [], set()
        for number in range(count):
            feed = feed_of(bench.sites, ITEMS_A_RUN, first=stored + number * ITEMS_A_RUN)
            run_id = runs.fetch(bench.room, FetchOrder(addresses=[feed]), "bench", draft_top=1)
            wait_for(lambda: not runs.activity(bench.room))
            assert runs.state(bench.room, run_id).state == "done"
            drafts.update(runs.drafted(bench.room, run_id))
            megabytes.append(psutil.Process(app.pid).memory_info().rss / 2**20)
            if len(megabytes) % tenth == 0:
                medians.append(median(megabytes[-tenth:]))
                print(f"median of the {tenth} up to run {number + 1}: {medians[-1]:.1f} MB")
    later = megabytes[count // 2 :]
    slope = linear_regression(range(len(later)), later).slope
    print(f"{count} runs, {len(drafts)} drafts, peak {max(megabytes):.0f} MB")
    print(f"last tenth against the sixth: {medians[-1] / medians[5]:.3f}x")
    print(f"slope over the second half: {slope * 100:.2f} MB in 100 runs")


if __name__ == "__main__":
    count = 2 * MOST_REMEMBERED if "--long" in sys.argv else RUNS
    main(count, stored=0 if "--empty" in sys.argv else CONTEXT)

"""Throughput of three worker processes against one, on Postgres, with a slow model."""

import time
from contextlib import ExitStack
from subprocess import DEVNULL

from bench.drafting_rig import rig
from pipeline.desk import health
from tests.support.line import spawn
from tests.support.postgres import own_cluster
from tests.support.rooms import wait_for

CALL_SECONDS = 2
CALLS_AT_ONCE = 2  # for each worker
STORIES = 30


def stories_a_minute(workers: int) -> float:
    limits = {"claude_concurrency": CALLS_AT_ONCE, "stage_concurrency": CALLS_AT_ONCE}
    with (
        own_cluster() as cluster,
        rig(database_url=cluster.url, **limits) as bench,
        ExitStack() as stack,
    ):
        stories = bench.stories(STORIES + 6)
        for number in range(workers):
            own_disk = {"WARTA_HOME": str(bench.room.home / f"worker-{number}")}
            spawn(stack, "worker", output=DEVNULL, **bench.environment | own_disk)
        wait_for(lambda: health.assess(bench.room).workers == workers)
        bench.draft(stories[STORIES:])  # loads the SDKs and fonts
        bench.claude.delay = CALL_SECONDS
        start = time.perf_counter()
        bench.draft(stories[:STORIES])
        return STORIES * 60 / (time.perf_counter() - start)


def main() -> None:
    one, three = stories_a_minute(1), stories_a_minute(3)
    print(f"one worker: {one:.1f} stories a minute; three: {three:.1f}; {three / one:.2f}x")


if __name__ == "__main__":
    main()

"""From Approve to both posted, against the slower platform's own calls, each delayed 1 s."""

import random
import statistics
import time

from bench.publishing_rig import Rig, caption, quiet_logs, rig
from core.contracts.base import Platform
from pipeline.desk import approvals, published
from pipeline.worker import engine
from tests.support.seeding import seed

ROUNDS = 7
DELAY_SECONDS = 1


def one_round(bench: Rig, dice: random.Random) -> float:
    draft = seed(bench.room, caption(dice, 2), caption(dice, 2))
    standins = (bench.x, bench.instagram)
    for standin in standins:
        standin.requests.clear()
    posts = len(bench.x.posts) + 2, len(bench.instagram.posts) + 1
    began = time.monotonic()
    approvals.approve(bench.room, draft, 1, "bench", list(Platform))
    # Polling the database meanwhile would take the interpreter from the workers being timed.
    while (len(bench.x.posts), len(bench.instagram.posts)) != posts:
        assert time.monotonic() - began < 60, "the posts did not arrive"
        time.sleep(0.02)
    while not approvals.settled(bench.room, draft):
        time.sleep(0.02)
    took = time.monotonic() - began
    assert all(sent.post_url for sent in published.entry(bench.room, draft).deliveries)
    slower = max(len(standin.requests) for standin in standins) * DELAY_SECONDS
    print(f"{took:.2f} s for {slower} s of calls: {took / slower:.3f}")
    return took / slower


def main() -> None:
    quiet_logs()
    dice = random.Random(1)
    with rig() as bench, engine.running(bench.room, watch=False):
        bench.x.delay = bench.instagram.delay = DELAY_SECONDS
        ratios = [one_round(bench, dice) for _ in range(ROUNDS)]
    print(f"median {statistics.median(ratios):.3f}, worst {max(ratios):.3f} (target: 1.15)")


if __name__ == "__main__":
    main()

"""From "Make drafts" to the gate, with a model that takes two seconds a call."""

import time
from statistics import median

from bench.drafting_rig import rig
from pipeline.worker import engine

CALL_SECONDS = 2
CHAIN = 4  # research, Instagram caption, card, editor agent
ROUNDS = 3


def main() -> None:
    with rig() as bench:
        stories = bench.stories(1 + 9 * ROUNDS)
        with engine.running(bench.room):
            bench.draft([stories.pop()])  # loads the SDKs and fonts
            bench.claude.delay = CALL_SECONDS

            def seconds(count: int) -> float:
                start = time.perf_counter()
                bench.draft([stories.pop() for _ in range(count)])
                return time.perf_counter() - start

            times = [(seconds(1), seconds(8)) for _ in range(ROUNDS)]
    one, eight = map(median, zip(*times, strict=True))
    print(f"one story:     {one:.2f} s, {one / (CHAIN * CALL_SECONDS):.2f}x its chain of calls")
    print(f"eight stories: {eight:.2f} s, {eight / one:.2f}x one story")
    print(f"most calls at once: {bench.claude.most_at_once}")


if __name__ == "__main__":
    main()

"""A ten-slide carousel against a single card, with every platform call delayed 1 s."""

import io
import random
import statistics
import time

from PIL import Image

from bench.publishing_rig import Rig, caption, quiet_logs, rig
from core.contracts.base import Platform
from core.contracts.images import MAX_SLIDES
from pipeline.desk import approvals
from pipeline.worker import engine
from tests.support.seeding import seed

ROUNDS = 5
DELAY_SECONDS = 1


def picture(dice: random.Random) -> bytes:
    """Full size, and as heavy as a card with art."""
    noise, file = Image.frombytes("RGB", (216, 270), dice.randbytes(216 * 270 * 3)), io.BytesIO()
    noise.resize((1080, 1350)).save(file, "JPEG", quality=85)
    return file.getvalue()


def seconds_to_publish(bench: Rig, dice: random.Random, pictures: int) -> float:
    """From Approve until both platforms hold the post."""
    card, *slides = files = [picture(dice) for _ in range(pictures)]
    draft = seed(bench.room, caption(dice, 1), caption(dice, 2), card=card, slides=slides)
    posts, began = len(bench.x.posts) + 1, time.monotonic()
    approvals.approve(bench.room, draft, 1, "bench", list(Platform))
    while not len(bench.x.posts) == len(bench.instagram.posts) == posts:
        assert time.monotonic() - began < 60, "the posts did not arrive"
        time.sleep(0.02)
    took = time.monotonic() - began
    assert list(bench.instagram.posts[-1].images) == files
    while not approvals.settled(bench.room, draft):
        time.sleep(0.1)
    return took


def main() -> None:
    quiet_logs()
    dice, ratios = random.Random(1), []
    with rig() as bench, engine.running(bench.room, watch=False):
        bench.x.delay = bench.instagram.delay = DELAY_SECONDS
        for _ in range(ROUNDS):
            card, carousel = (seconds_to_publish(bench, dice, n) for n in (1, MAX_SLIDES))
            print(f"card {card:.2f} s, carousel {carousel:.2f} s: {carousel / card:.2f}")
            ratios.append(carousel / card)
    print(f"median {statistics.median(ratios):.2f}, worst {max(ratios):.2f} (target: 2)")


if __name__ == "__main__":
    main()

"""How screening grows with the batch and with the store. Prints ratios of CPU time.

    python -m bench.screening_scale [batch] [store]

Set WARTA_EMBEDDING_MODEL=none for the harder case: no embedding time to hide the rest behind.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import insert

from bench.screening_data import corpus, report_of
from core.settings import Connections, Environment
from core.stories.meaning import read
from core.stories.profile import profile_of
from core.text.hashing import digest
from pipeline.desk import stories
from pipeline.news import screening
from pipeline.news.embedding_model import load_meaning
from pipeline.newsroom import Newsroom
from pipeline.store import item_features, items
from pipeline.store.items import Item
from pipeline.store.stories import Story

NEW = 200
# Both stores grow at this pace, so the large one is 100 days of news and the small one a day's.
ITEMS_A_DAY = 1000
DISTINCT = 2000


def by_time() -> list[dict]:
    return sorted(corpus(), key=lambda row: row["published"])


def batch(count: int, folder: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of `warta screen`."""
    path = folder / f"{count}.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in by_time()[-count:]))
    command = [Path(sys.executable).with_name("warta"), "screen", path, "--json"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def fill(room: Newsroom, count: int, known: list) -> None:
    """Real items over and over, one a story, written straight into the tables."""
    model = None if known[0].vector is None else room.environment.embedding_model
    profiles = [profile_of([report]) for report in known]
    for start in range(0, count, DISTINCT):
        reports = known[: min(DISTINCT, count - start)]
        for place, report in enumerate(reports, start=start):
            report.id, report.at = place + 1, room.now() - timedelta(days=place / ITEMS_A_DAY)
        with room.db.write() as session:
            session.execute(insert(Story), [
                {"id": r.id, "title": r.title, "summary": r.lede, "profile": profile,
                 "news_at": r.at, "updated_at": r.at}
                for r, profile in zip(reports, profiles, strict=False)
            ])  # fmt: skip
            session.execute(insert(Item), [
                {"id": r.id, "key": digest(r.id), "raw": r.raw, "first_seen": r.at,
                 "story_id": r.id}
                for r in reports
            ])  # fmt: skip
            item_features.save(session, reports, model)


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def against_store(count: int, known: list, folder: Path) -> tuple[float, float]:
    """CPU seconds to screen the new items, and to gather what the Screening page shows."""
    now = datetime.now(UTC)
    room = Newsroom(
        Environment(home=tempfile.mkdtemp(dir=folder), database_url=None),
        Connections(),
        lambda: now,
    ).migrated()
    fill(room, count, known)
    new = [report_of(0, row).raw.model_copy(update={"published": now}) for row in by_time()[-NEW:]]
    with room.db.write() as session:
        items.save(session, new, "bench", now)
    screened = cpu(lambda: screening.screen_new(room, None, print))
    return screened, min(cpu(lambda: stories.board(room)) for _ in range(7))


def main() -> None:
    parts = sys.argv[1:] or ("batch", "store")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "batch" in parts:
            (small, _), (large, megabytes) = batch(1000, folder), batch(10_000, folder)
            print(f"10,000 / 1,000 items: {large:.1f} s / {small:.1f} s = {large / small:.1f}x")
            print(f"Peak memory for 10,000: {megabytes:.0f} MB")
        if "store" in parts:
            known = [report_of(0, row) for row in by_time()[-NEW - 1 :: -1][:DISTINCT]]
            read(known, load_meaning(Environment().embedding_model))
            against_store(1000, known, folder)  # warms the caches for both
            sizes = (against_store(count, known, folder) for count in (1000, 100_000))
            for what, small, large in zip((f"{NEW} new items", "The page"), *sizes, strict=True):
                print(
                    f"{what}, store of 100,000 / 1,000: "
                    f"{large:.3f} s / {small:.3f} s = {large / small:.2f}x"
                )


if __name__ == "__main__":
    main()

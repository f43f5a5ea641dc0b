"""Fetching, parsing and storing 40 slow feeds: Warta against the `reader` package.

Run it with `python -m bench.fetch`. It also times the feed parsers alone.
"""

import io
import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path

import fastfeedparser
import feedparser
from reader import make_reader

import warta  # noqa: F401  (sets the garbage collector as the app does, here for both sides)
from connectors.sources.documents import read_document
from core.contracts.items import FetchOrder, ListedSource, Target, Tier
from core.settings import Connections, Environment
from pipeline.news.collecting import collect
from pipeline.newsroom import Newsroom
from pipeline.store import sources
from tests.standins.sites import Sites
from tests.support.shared import DATA

ADDRESSES = 40
DELAY_SECONDS = 0.2
READER_WORKERS = (4, 10, 20, 40)
ROUNDS = 7


def captures() -> list[bytes]:
    return [path.read_bytes() for path in sorted((DATA / "captures").glob("*.xml"))]


def distinct(feed: bytes, number: int) -> bytes:
    """Moves every link to a host of its own, or Warta would store each repeated item only once."""
    for start in (b"<link>", b"<link><![CDATA[", b'href="', b"<feedburner:origLink>"):
        for scheme in (b"http://", b"https://"):
            feed = feed.replace(start + scheme, start + scheme + b"copy%d." % number)
    return feed


def serve(parent: Connection) -> None:
    """In a process of its own, so that it takes no turns from the side being timed."""
    with Sites(DELAY_SECONDS) as sites:
        feeds = enumerate(islice(cycle(captures()), ADDRESSES))
        parent.send([sites.serve(f"/{n}", distinct(feed, n), "text/xml") for n, feed in feeds])
        parent.recv()


def with_warta(urls: list[str], folder: Path) -> tuple[float, int]:
    room = Newsroom(Environment(home=folder, database_url=None), Connections()).migrated()
    with room.db.write() as session:
        sources.add(
            session,
            room.vault,
            (ListedSource(name="Feed", address=u, tier=Tier.PRESS) for u in urls),
        )
    started = time.perf_counter()
    harvest = collect(room, FetchOrder(), lambda done, total: None)
    seconds = time.perf_counter() - started
    room.close()
    return seconds, len(harvest.new_ids)


def with_reader(workers: int) -> Callable[[list[str], Path], tuple[float, int]]:
    def run(urls: list[str], folder: Path) -> tuple[float, int]:
        with make_reader(str(folder / "reader.db")) as reader:
            for url in urls:
                reader.add_feed(url)
            started = time.perf_counter()
            reader.update_feeds(workers=workers)
            return time.perf_counter() - started, reader.get_entry_counts().total or 0

    return run


def compare_fetching(urls: list[str]) -> None:
    sides = {"Warta": with_warta} | {f"reader, {n} workers": with_reader(n) for n in READER_WORKERS}
    results: dict[str, list[tuple[float, int]]] = {name: [] for name in sides}
    for _ in range(ROUNDS):
        for name, run in sides.items():
            with tempfile.TemporaryDirectory() as folder:
                results[name].append(run(urls, Path(folder)))
    medians = {name: statistics.median(runs) for name, runs in results.items()}
    for name, (seconds, count) in medians.items():
        print(f"{name:20} {seconds:6.2f} s  {count} items stored")
    ours, _ = medians.pop("Warta")
    print(f"Warta is {min(medians.values())[0] / ours:.1f}× as fast as reader at its best")


def compare_parsing() -> None:
    feeds, now = captures(), datetime.now(UTC)
    parsers: dict[str, Callable[[bytes], object]] = {
        "Warta (to plain text)": lambda feed: read_document(feed, "", Target(address=""), now),
        "fastfeedparser (to HTML)": fastfeedparser.parse,
        "feedparser (to HTML)": lambda feed: feedparser.parse(io.BytesIO(feed)),
    }
    for name, parse in parsers.items():
        times = []
        for _ in range(ROUNDS):
            started = time.process_time()
            for feed in feeds:
                parse(feed)
            times.append(time.process_time() - started)
        print(f"{name:26} {min(times) * 1000:5.0f} ms of CPU for {len(feeds)} feeds")


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    compare_fetching(ours.recv())
    ours.send("stop")
    compare_parsing()


if __name__ == "__main__":
    main()

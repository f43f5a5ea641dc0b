"""How a search of Screening grows with the store. Prints ratios of the fastest of several tries.

    python -m bench.search [POSTGRES_URL_OF_AN_EMPTY_DATABASE ANOTHER]

Both stores hold the same 1,000 real items, the large one 100 times over, one item a story. The rare
word is in one item of each store, the oldest.
"""

import gc
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import insert, literal, select, text

from bench.screening_data import corpus, report_of
from bench.screening_scale import fill
from core.settings import Connections, Environment
from core.stories.meaning import read
from core.text import search_words
from pipeline.desk import stories
from pipeline.newsroom import Newsroom
from pipeline.store import items, story_search
from pipeline.store.items import Item
from pipeline.store.stories import Story

SMALL, LARGE = 1000, 100_000
RARE = "zyzzyva"
SEARCHES = (RARE, "nosuchword", "pokemon", "playstation", "game", "the", "ga", "new game release")
TRIES = 5


def seeded(home: str, url: str | None, count: int, known: list) -> Newsroom:
    """The database copies its own rows, which is far quicker than sending them."""
    room = Newsroom(Environment(home=home, database_url=url), Connections()).migrated()
    fill(room, SMALL, known)
    with room.db.write() as session:
        for story in session.scalars(select(Story)):
            story.search_text = search_words.indexed(story.title, story.summary)
        for item in session.scalars(select(Item)):
            item.rewrite(item.raw, room.now())
        session.flush()
        for shift in range(SMALL, count, SMALL):
            for table in (Story.__table__, Item.__table__):
                copy = {
                    column.name: column + shift if column.name in ("id", "story_id") else column
                    for column in table.c
                }
                if "key" in copy:
                    copy["key"] += literal(f"-{shift}")
                rows = select(*copy.values()).where(table.c.id <= SMALL)
                session.execute(insert(table).from_select(list(copy), rows))
        items.locked(session, 1).edit(room.now(), title=RARE)
    if url:  # as autovacuum soon would
        with room.db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.execute(text("VACUUM ANALYZE"))
    return room


def lookup(room: Newsroom, search: str) -> None:
    with room.db.read() as session:
        story_search.newest(session, search_words.typed(search), stories.SEARCH_POOL)


def whole(room: Newsroom, search: str) -> None:
    assert stories.board(room, search=search).cards or search == "nosuchword"


def seconds(work: Callable[[], None]) -> float:
    """SQLite works in this process, so CPU time covers it. Postgres needs the wall clock."""
    clock = time.perf_counter if sys.argv[1:] else time.process_time
    gc.collect()
    start = clock()
    work()
    return clock() - start


def main() -> None:
    known = [report_of(0, row) for row in corpus()[:SMALL]]
    read(known, None)
    sizes = zip(sys.argv[1:] or (None, None), (SMALL, LARGE), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        rooms = [seeded(f"{folder}/{count}", url, count, known) for url, count in sizes]
        for search in SEARCHES:
            line = f"{search:<18}"
            for name, work in (("search", whole), ("its lookup alone", lookup)):
                # By turns, so that a busy moment slows both.
                tries = [[seconds(partial(work, r, search)) for r in rooms] for _ in range(TRIES)]
                small, large = (min(times) * 1000 for times in zip(*tries, strict=True))
                line += f"  {name}: {large:5.1f} / {small:5.1f} ms = {large / small:.2f}x"
            print(line, flush=True)


if __name__ == "__main__":
    main()

"""What the drafting benchmarks share: a newsroom, a news site and a stand-in model."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from core.settings import Connections, Environment
from pipeline.desk import drafts, runs
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from tests.standins.claude import ClaudeStandIn
from tests.standins.sites import Sites
from tests.support.line import drain, feed_of, prefer
from tests.support.rooms import wait_for
from warta import logs


@dataclass
class Rig:
    room: Newsroom
    sites: Sites
    claude: ClaudeStandIn
    environment: dict[str, str]  # for a worker process

    def stories(self, count: int) -> list[int]:
        """Screened, and not yet drafted. Call it before any worker runs."""
        runs.fetch(self.room, FetchOrder(addresses=[feed_of(self.sites, count)]), "bench")
        drain(self.room)
        found = screening.top_stories(self.room, count, None)
        assert len(found) == count, f"{count} items made {len(found)} stories"
        return found

    def draft(self, story_ids: list[int]) -> None:
        ids = set(runs.draft_stories(self.room, story_ids, "bench"))
        wait_for(lambda: not runs.activity(self.room), 900)
        states = {line.state for line in drafts.recent(self.room, None) if line.id in ids}
        assert states == {DraftState.READY}, states


@contextmanager
def rig(**settings: object) -> Iterator[Rig]:
    with tempfile.TemporaryDirectory() as home, Sites() as sites, ClaudeStandIn() as claude:
        values = {"home": Path(home), "poll_minutes": 0, "card_port": 0, "embedding_model": "none"}
        values |= settings
        environment = {f"WARTA_{name.upper()}": str(value) for name, value in values.items()}
        with closing(
            Newsroom(
                Environment(_env_file=None, **values, **claude.settings),
                Connections(_env_file=None, **values, **claude.settings),
            ).migrated()
        ) as room:
            logs.configure("INFO", room.home, "bench")
            prefer(room, daily_cap=10_000, monthly_cap=10_000)
            yield Rig(room, sites, claude, environment | claude.env)

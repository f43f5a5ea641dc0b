"""How long each page takes in Chromium with 100,000 items and 10,000 drafts, against 1,000 and 100.

Both desks grow at the same pace, so the large one is 100 days of work and the small one a day's.
"""

import shutil
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from sqlalchemy import insert, literal, select

from bench.screening_data import report_of
from bench.screening_scale import DISTINCT, ITEMS_A_DAY, by_time, fill
from core.contracts.base import UPLOAD_STAGE, Platform, Stage
from core.contracts.drafts import DraftState
from core.contracts.publishing import DeliveryState, EventKind, Parcel, Picture, Progress
from core.contracts.results import Age, Format
from core.contracts.work import TaskOrder, TaskState
from core.settings import Connections, Environment
from core.stories.meaning import read
from pipeline.newsroom import Newsroom
from pipeline.results import lessons
from pipeline.store import drafts
from pipeline.store.delivery_events import DeliveryEvent
from pipeline.store.delivery_tables import Approval, Delivery
from pipeline.store.drafts import Draft, Revision
from pipeline.store.ledger import Charge
from pipeline.store.post_results import FollowedPost, Reading
from pipeline.store.tasks import Run, Task
from tests.support.app import App
from tests.support.browser import DESKTOP
from tests.support.seeding import seed

PAGES = (
    "sources", "screening", "captions", "image", "review", "published", "results", "health",
    "settings",
)  # fmt: skip
ITEMS_A_DRAFT = 10
WAITING = 5
TOPICS = ("Minecraft", "Fortnite", "Xbox", "Nintendo", "esports", "leaks", "updates")
ROUNDS = 21


def add_posted_drafts(room: Newsroom, count: int) -> None:
    """Each with its run, tasks, charge, approval and two posts. The newest wait for review."""
    waiting = [seed(room) for _ in range(WAITING)]
    with room.db.read() as session:
        content = drafts.content(session, drafts.get(session, waiting[0]))
    parcel = Parcel(
        parts=[content.caption(Platform.X)], pictures=[Picture(jpeg=content.image.jpeg)]
    )
    rows = {table: [] for table in (Run, Draft, Revision, Task, Charge, Approval, Delivery)}
    for number in range(WAITING + 1, count + 1):
        story = (count - number) * ITEMS_A_DRAFT + 1
        at, run = room.now() - timedelta(days=story / ITEMS_A_DAY), str(number)
        own = {"draft_id": number}
        rows[Run].append({"id": run, "started_by": "bench", "started_at": at})
        rows[Draft].append(
            {"id": number, "story_id": story, "run_id": run, "title": f"Story {number}",
             "state": DraftState.PUBLISHED, "created_at": at, "updated_at": at}
        )  # fmt: skip
        rows[Revision].append(
            own
            | {"number": 1, "author": "b", "by_hand": False, "created_at": at, "content": content}
        )
        rows[Task] += [
            own | {"run_id": run, "stage": stage, "state": TaskState.DONE, "order": TaskOrder(),
                   "queued_at": at, "finished_at": at, "produced": 1}
            for stage in Stage if stage not in UPLOAD_STAGE.values()
        ]  # fmt: skip
        rows[Charge].append(own | {"at": at, "purpose": "research", "dollars": 0.001})
        rows[Approval].append(
            own | {"id": number, "revision": 1, "approver": "b", "created_at": at}
        )
        times = dict.fromkeys(
            ("created_at", "decided_at", "due_at", "changed_at", "settled_at"), at
        )
        rows[Delivery] += [
            own | times | {"approval_id": number, "platform": platform, "parcel": parcel,
                           "state": DeliveryState.POSTED, "to_outbox": False, "parts_posted": 1,
                           "search_text": parcel.text, "progress": Progress(post_ids=[run])}
            for platform in Platform
        ]  # fmt: skip
    with room.db.write() as session:
        for table, values in rows.items():
            session.connection().execute(insert(table), values)
        posted = select(Delivery.id, literal(EventKind.POSTED.value), Delivery.settled_at)
        columns = ["delivery_id", "kind", "at"]
        session.execute(insert(DeliveryEvent).from_select(columns, posted.order_by(Delivery.id)))


def add_results(room: Newsroom) -> None:
    """Three readings of each post. One topic does well, so the large desk ranks by results."""
    followed, readings = [], []
    with room.db.write() as session:
        for id, draft_id, platform, at in session.execute(
            select(Delivery.id, Delivery.draft_id, Delivery.platform, Delivery.changed_at)
        ):
            topic, own = TOPICS[draft_id % len(TOPICS)], {"delivery_id": id}
            followed.append(
                own | {"as_of": at, "platform": platform, "post_id": str(draft_id),
                       "posted_at": at, "format": Format.CARD, "topics": [topic]}
            )  # fmt: skip
            views = (500 + id * 37 % 500) * (3 if topic == TOPICS[0] else 1)
            readings += [
                own | {"age": age, "age_seconds": 3600, "read_at": at, "views": views}
                for age in (Age.HOUR, Age.DAY, Age.THREE_DAYS)
            ]
        session.execute(insert(FollowedPost), followed)
        session.execute(insert(Reading), readings)
    lessons.learn_hourly(room)


def start_desk(stack: ExitStack, items: int, known: list) -> App:
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    with closing(
        Newsroom(Environment(_env_file=None, home=home), Connections(_env_file=None)).migrated()
    ) as room:
        fill(room, items, known)
        add_posted_drafts(room, items // ITEMS_A_DRAFT)
        add_results(room)
    quiet = {"WARTA_POLL_MINUTES": 0, "WARTA_CARD_PORT": 0, "WARTA_EMBEDDING_MODEL": "none"}
    (home / "retention-day").write_text(room.now().date().isoformat())  # or it would thin the store
    app = App(home, {"WARTA_HOME": home, **quiet})
    stack.callback(app.stop)
    return app.start()


def seconds_to_draw(page: Page, name: str) -> float:
    """From the tap on its link until its run has ended."""
    link = ".st-key-brand a" if name == "home" else f'[class*="st-key-tab-{name}"] a'
    page.wait_for_timeout(300)
    start = time.perf_counter()
    page.locator(link).dispatch_event("click")
    drawn = f'[data-test-script-state="notRunning"] .st-key-page-{name}'
    page.wait_for_function("drawn => document.querySelector(drawn)", arg=drawn)
    return time.perf_counter() - start


def main() -> None:
    known = [report_of(0, row) for row in by_time()[-DISTINCT:]]
    read(known, None)
    with ExitStack() as stack:
        apps = [start_desk(stack, items, known) for items in (1000, 100_000)]
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"))
        tabs = [browser.new_context(**DESKTOP).new_page() for _ in apps]
        for tab, app in zip(tabs, apps, strict=True):
            tab.goto(app.url)
        names = (*PAGES, "home")
        times = {name: ([], []) for name in names}
        for _ in range(1 + ROUNDS):
            for name in names:
                for tab, taken in zip(tabs, times[name], strict=True):
                    taken.append(seconds_to_draw(tab, name))
    for name, both in times.items():
        small, large = (median(taken[1:]) for taken in both)  # the first round loads scripts
        print(f"{name:<10} {large:.3f} s / {small:.3f} s = {large / small:.2f}x")


if __name__ == "__main__":
    main()

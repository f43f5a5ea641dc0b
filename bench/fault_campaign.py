"""Sends approvals through the real clients and a real worker, while things keep going wrong.

python -m bench.fault_campaign [--approvals 1000] [--kills 50] [--seed 1] [--unguarded]

The seed fixes the drafts and each route's series of faults; which request meets which fault
still depends on thread timing. Warta's waits and the timeline's lag shrink by the same factor.
Both accounts are switched now and then, with posts in every state on their way.
The token refresh itself is spared: X's refresh token works once, so no client can survive losing
the answer, and a person must sign in again.
"""

import argparse
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from bench.account_switching import Owner
from bench.campaign_posts import FEED, STORY, Ready, X, look_at_story, prepare
from bench.publishing_rig import Rig, quiet_logs, rig
from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState
from pipeline.desk import approvals
from pipeline.platforms import x_tokens
from pipeline.store import deliveries
from tests.standins.instagram import InstagramStandIn, fields_of, graph_error
from tests.standins.platform import DROP, HANG, Fault, PlatformStandIn
from tests.standins.server import Reply, Request
from tests.standins.x import problem, rate_limited
from tests.support.seeding import prefer

SCALE = 0.02
LAG_SECONDS = 300
TIMEOUT_SECONDS = 4
IN_FLIGHT = 24  # drafts
TOKEN_LIFE = 40  # approvals
ACCOUNT_LIFE = 30  # approvals
STALL_SECONDS = 900
SLIDES_A_ROUND = 20  # of so many, one fails and two expire

WORKER = "from warta.cli import main; main()"
# What most schedulers do: where the outcome is not known, try again.
NO_GUARD = """
from pipeline.publishing.outcomes import Outcomes
Outcomes.doubt = lambda self, cause: self._queue()
"""


@dataclass
class Approved:
    draft: Ready
    user_ids: dict[Platform, str]  # of the accounts that were connected at the approval


@dataclass
class Tally:
    formats: Counter[str]
    doubled: int  # posts beyond the first with the same text and files
    lost: int  # deliveries that are not wholly live, yet are not in front of a person
    misplaced: int  # posts on another account than the one that they were approved for
    differing: int  # deliveries or posts whose text, files or record is not what was approved
    left_to_a_person: list[str]  # a line a draft
    kills: int
    faults: Counter[str]


class Mischief:
    """Chooses the faults. `rate` is the share of requests that meet one."""

    def __init__(self, seed: int, rate: float) -> None:
        self.seed, self.rate = seed, rate
        self.count: Counter[str] = Counter()
        self.kills = 0
        self.kills_due = 0
        self.token_expired = False
        self.worker: subprocess.Popen[bytes] | None = None
        self._dice: dict[str, random.Random] = {}
        self._slides = 0
        self._lock = threading.Lock()

    def choose(self, platform: Platform, route: str) -> Fault | None:
        if route in ("authorize", "token_grant"):
            return None
        name = f"{self.seed} {platform} {route}"
        dice = self._dice.setdefault(name, random.Random(name))
        publishing = route in ("post", "publish")
        stored = dice.random() < 0.5
        if publishing and self._takes_kill(among_slides=False):
            self.count[f"kill -9 {'after' if stored else 'before'} storing"] += 1
            return Fault(self._kill, stored)
        if dice.random() >= (self.rate if publishing else self.rate / 3):
            return None
        on_x = platform is Platform.X
        replies = {
            "5xx": problem(dice.choice([500, 503, 504])) if on_x else graph_error(2, status=500),
            "dropped connection": DROP,
            "time-out": HANG,
            "rate limit": rate_limited(1) if on_x else graph_error(17, status=429),
        }
        if publishing and stored and not on_x:
            replies["spam error"] = graph_error(4, 2207051, status=403)
        kind = dice.choice(list(replies))
        stored = stored and kind != "rate limit"
        where = f"{'after' if stored else 'before'} storing" if publishing else "on other calls"
        self.count[f"{kind} {where}"] += 1
        return Fault(replies[kind], stored)

    def among_slides(
        self, instagram: InstagramStandIn, serve: Callable[[Request], Reply], request: Request
    ) -> Reply | str:
        """Serves a request for a container, and spoils some of those that are slides."""
        reply = serve(request)
        if "is_carousel_item" not in fields_of(request) or "id" not in reply.body:
            return reply
        with self._lock:
            self._slides += 1
            turn = self._slides % SLIDES_A_ROUND
        if turn > 1 and self._takes_kill(among_slides=True):
            self.count["kill -9 among slides"] += 1
            return self._kill()
        if turn == 1:
            self.count["failed slide"] += 1
            return graph_error(-2, 2207003, "It takes too long to download the media.")
        if turn in (SLIDES_A_ROUND // 2 - 1, SLIDES_A_ROUND // 2):
            self.count["expired slide"] += 1
            slide = instagram.containers[reply.body["id"]]
            slide.status, slide.short_lived = "FINISHED" if turn % 2 else "EXPIRED", True
        return reply

    def _takes_kill(self, *, among_slides: bool) -> bool:
        """The first of every three falls among a carousel's uploads."""
        with self._lock:
            is_due = self.kills < self.kills_due and not self.token_expired
            takes = is_due and among_slides == (self.kills % 3 == 0)
            self.kills += takes
        return takes

    def _kill(self) -> str:
        assert self.worker is not None
        self.worker.kill()
        return DROP


def campaign(
    count: int,
    kills: int,
    seed_number: int,
    *,
    rate: float = 0.12,
    guarded: bool = True,
    database_url: str | None = None,
) -> Tally:
    dice, mischief = random.Random(seed_number), Mischief(seed_number, rate)
    with rig(
        tokens=False,
        database_url=database_url,
        publishing_time_scale=SCALE,
        platform_timeout_seconds=TIMEOUT_SECONDS,
        chore_seconds=1,
    ) as bench:
        prefer(bench.room, daily_cap=10_000, monthly_cap=10_000)
        owner = Owner(bench, dice)
        lag = random.Random(seed_number)
        for platform, standin in _standins(bench).items():
            standin.lag = lambda: lag.uniform(0, LAG_SECONDS * SCALE)
            standin.hang_seconds = 2 * TIMEOUT_SECONDS
            standin.chance = lambda route, platform=platform: mischief.choose(platform, route)
        instagram = bench.instagram
        instagram.container = partial(mischief.among_slides, instagram, instagram.container)
        ready = prepare(bench.room, dice, count)
        try:
            approved, killed = _drive(bench, mischief, owner, dice, ready, kills, guarded)
        finally:
            if mischief.worker:
                mischief.worker.kill()
                mischief.worker.wait()
        mischief.count["expired token"] = bench.x.refreshes
        mischief.count["switch of accounts"] = owner.switches
        return _audit(bench, approved, killed, mischief.count)


def _drive(
    bench: Rig,
    mischief: Mischief,
    owner: Owner,
    dice: random.Random,
    ready: list[Ready],
    kills: int,
    guarded: bool,
) -> tuple[list[Approved], int]:
    approved: list[Approved] = []
    count = len(ready)
    in_flight: set[int] = set()
    account_life, gone_back = min(ACCOUNT_LIFE, max(count // 2, 1)), False
    kill_at = [0.9 * count * number / kills for number in range(kills)]
    killed, moved_at = 0, time.monotonic()
    mischief.worker = _start_worker(bench, guarded)
    while in_flight or not gone_back:
        if mischief.worker.poll() is not None:
            assert mischief.worker.returncode == -9, (bench.room.home / "worker.txt").read_text()
            killed += 1
            mischief.worker = _start_worker(bench, guarded)
        mischief.kills_due = min(killed + 1, sum(at < len(approved) for at in kill_at))
        if mischief.token_expired:
            stored = x_tokens.StoredTokens(bench.room).token()
            mischief.token_expired = stored not in bench.x.access_tokens
        if len(approved) < count and len(in_flight) < IN_FLIGHT:
            if approved and len(approved) % account_life == 0:
                owner.switch()
            approved.append(_approve_one(bench, owner, dice, ready[len(approved)]))
            in_flight.add(approved[-1].draft.draft_id)
            moved_at = time.monotonic()
            if len(approved) % TOKEN_LIFE == min(count, TOKEN_LIFE) // 2:
                mischief.token_expired = True
                bench.x.expire_tokens()
            if len(approved) % 50 == 0:
                print(f"{len(approved)} approved, {killed} kills", file=sys.stderr)
            continue
        if not in_flight:  # all that is left waits for the other accounts
            owner.switch()
            gone_back = True
        time.sleep(0.5)
        with bench.room.db.read() as session:
            in_flight = {d.draft_id for d in deliveries.under_way(session, bench.room.now())}
        if time.monotonic() - moved_at > STALL_SECONDS:
            break  # what is stuck counts as lost
    return approved, killed


def _start_worker(bench: Rig, guarded: bool) -> subprocess.Popen[bytes]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("WARTA_", "ANTHROPIC_"))}
    with (bench.room.home / "worker.txt").open("wb") as output:
        return subprocess.Popen(
            [sys.executable, "-c", WORKER if guarded else NO_GUARD + WORKER, "worker"],
            env=inherited | bench.environment,
            cwd=bench.room.home,
            stdout=output,
            stderr=output,
        )


def _approve_one(bench: Rig, owner: Owner, dice: random.Random, draft: Ready) -> Approved:
    user_ids = {platform: account.user_id for platform, account in owner.connected.items()}
    if story := draft.story:
        look_at_story(bench.room, draft)
    for _ in range(2 if dice.random() < 0.1 else 1):  # a double tap
        approvals.approve(
            bench.room, draft.draft_id, draft.revision, "bench", list(Platform), story=story
        )
    return Approved(draft, user_ids)


def _audit(bench: Rig, approved: list[Approved], kills: int, faults: Counter[str]) -> Tally:
    """Judges by what the stand-ins hold against what was previewed, not by Warta's parcels."""
    doubled = lost = misplaced = differing = 0
    asked: dict[int, str] = {}
    held = {X: bench.x.posts, FEED: bench.instagram.posts, STORY: bench.instagram.stories}
    for (platform, kind), on_accounts in held.items():
        live = defaultdict(list)
        for post in on_accounts:
            live[post.text, post.images].append(post)
        doubled += len(on_accounts) - len(live)
        for each in approved:
            if not (preview := each.draft.previews.get((platform, kind))):
                continue
            wanted = list(zip_longest(preview.parts, [preview.files], fillvalue=()))
            posts = [live.pop(part)[0] for part in wanted if part in live]
            with bench.room.db.read() as session:
                every = deliveries.current_with_story(session, each.draft.draft_id)
            [sent] = [d for d in every if (d.platform, d.kind) == (platform, kind)]
            misplaced += sum(post.user_id != each.user_ids[platform] for post in posts)
            # Each account was connected again at the end, so nothing should still wait for one.
            stranded = sent.awaits_account and not (sent.doubt and sent.doubt.handed_over)
            if sent.needs_person and not stranded:
                where = f"{each.draft.format}, {sent.destination}"
                asked.setdefault(sent.draft_id, f"{where} {sent.state}: {sent.error}")
            elif sent.state is not DeliveryState.POSTED or len(posts) < len(wanted):
                lost += 1
                print(f"lost: {each.draft.format} {sent.destination} {sent.state}", file=sys.stderr)
            ids = [post.id for post in posts]
            differing += bool(posts) and (
                [post.text for post in posts] != preview.parts[: len(posts)]
                or [post.parent for post in posts] != [None, *ids[:-1]]
                or posts[0].alt_texts != preview.alt_texts
                or any(id not in (*ids, None) for id in sent.progress.post_ids)
            )
        for text, files in live:
            print(f"not previewed: {text!r} with {len(files)} files", file=sys.stderr)
        differing += len(live)  # posts that nobody approved, or with other files or another order
    formats = Counter(each.draft.format for each in approved)
    formats["Story"] = sum(each.draft.story for each in approved)
    return Tally(formats, doubled, lost, misplaced, differing, list(asked.values()), kills, faults)


def _standins(bench: Rig) -> dict[Platform, PlatformStandIn]:
    return {Platform.X: bench.x, Platform.INSTAGRAM: bench.instagram}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--approvals", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unguarded", action="store_true", help="resend without looking")
    parser.add_argument("--database-url", help="an empty Postgres database")
    given = parser.parse_args()
    quiet_logs()
    tally = campaign(
        given.approvals,
        given.kills,
        given.seed,
        guarded=not given.unguarded,
        database_url=given.database_url,
    )
    for kind, number in [*tally.formats.items(), *sorted(tally.faults.items())]:
        print(f"{number:>6}  {kind}")
    for line in tally.left_to_a_person:
        print(f"left to a person: {line}")
    settled = 1 - len(tally.left_to_a_person) / given.approvals
    print(
        f"{given.approvals} approvals, {tally.kills} kills: {tally.doubled} doubled,"
        f" {tally.lost} lost, {tally.misplaced} on the wrong account,"
        f" {tally.differing} differing, {settled:.1%} settled without a person"
    )
    sys.exit(
        bool(tally.doubled or tally.lost or tally.misplaced or tally.differing or settled < 0.99)
    )


if __name__ == "__main__":
    main()

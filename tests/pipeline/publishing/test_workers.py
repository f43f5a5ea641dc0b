"""With real workflows, queues and chores."""

import logging
import threading

import pytest
import structlog
from sqlalchemy import inspect, text

from bench.fault_campaign import campaign
from connectors.platforms.x_login import Grant
from pipeline.desk import approvals, published, published_csv
from pipeline.platforms import x_tokens
from tests.pipeline.publishing.conftest import IG, Desk, X
from tests.standins.instagram import graph_error
from tests.standins.platform import DROP
from tests.standins.x import problem
from tests.support.rooms import on_both_databases, wait_for
from tests.support.seeding import CAPTION, FIRST, SECOND, THREAD, seed

QUICK = {"publishing_time_scale": 0.005, "chore_seconds": 1}


@on_both_databases
def test_both_uploads_run_at_once_and_the_rows_alone_carry_on(
    make_room, workers, clock, x, ig, monkeypatch
):
    desk = Desk(make_room(**x.settings, **ig.settings, **QUICK), clock)
    both, overlapped = threading.Barrier(2, timeout=60), []

    def meet():
        overlapped.append(both.wait())
        return DROP

    x.fail("post", meet, stored=True)
    ig.fail("publish", meet, stored=True)
    draft = seed(desk.room, THREAD)
    with monkeypatch.context() as patch:  # as after a restore, which brings back no workflow
        patch.setattr(desk.room.jobs, "enqueue", lambda *_, **__: None)
        desk.approve(draft)
    workers(desk.room)
    wait_for(lambda: approvals.settled(desk.room, draft), 120)
    assert (x.texts, ig.texts, sorted(overlapped)) == ([FIRST, SECOND], [CAPTION], [0, 1])
    assert desk.draft(draft).state == "published"


@on_both_databases
def test_no_token_is_written_anywhere(make_room, workers, clock, x, ig, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    room = make_room(x_api_url=x.url, x_client_id="warta", **ig.settings, **QUICK)
    desk, tokens = Desk(room, clock), x.issue_tokens()
    grant = Grant(tokens["access_token"], tokens["refresh_token"], 7200)
    x_tokens.store(room, grant, user_id=x.user_id, username=x.username)
    x.expire_tokens()
    x.fail("post", DROP, stored=True)
    x.fail("post", lambda: problem(403, f"Bad token {x.issued[-2]}"))
    ig.fail("status", DROP)
    ig.fail("publish", graph_error(100, message=f"Bad token {ig.token}"))
    draft = seed(room, THREAD)
    with structlog.testing.capture_logs() as events:
        workers(room)
        desk.approve(draft)
        wait_for(lambda: approvals.settled(room, draft), 120)
    assert all("Bad token ***" in str(desk.sent(draft, p).error) for p in (X, IG))
    assert "access_token=***" in caplog.text

    written = [caplog.text, *capfd.readouterr(), repr(events), *_every_row(room)]
    written += [published_csv.export(room).decode(), repr(published.problems(room))]
    files = [path for path in room.home.rglob("*") if path.is_file() and path.name[0] != "."]
    assert any(path.name == "upload_x.json" for path in files)
    assert any("advance_delivery" in row for row in written)
    # Opening SQLite's own files here would drop this process's locks on them.
    written += [path.read_text("latin-1") for path in files if ".db" not in path.name]
    for secret in (*x.issued, *ig.issued):
        assert not [place for place in written if secret in place]


def _every_row(room):
    with room.db.engine.connect() as connection:
        tables = inspect(connection)
        for schema in ["main"] if room.db.is_sqlite else ["public", "dbos"]:
            for table in tables.get_table_names(schema):
                rows = connection.execute(text(f'SELECT * FROM {schema}."{table}"'))
                yield from map(repr, map(tuple, rows))


@pytest.mark.timeout(600)
def test_the_short_campaign_doubles_loses_and_misplaces_nothing():
    tally = campaign(7, kills=2, seed_number=1, rate=0.3)
    assert (tally.doubled, tally.lost, tally.misplaced, tally.differing) == (0, 0, 0, 0)
    assert (tally.kills, tally.faults["switch of accounts"]) == (2, 3)
    assert set(+tally.formats) == {"card", "carousel", "round-up", "own post", "Story"}
    assert {"failed slide", "expired slide", "kill -9 among slides"} <= set(tally.faults)
    assert sum(count for kind, count in tally.faults.items() if "after storing" in kind) >= 3

"""A desk from before deliveries had a history gets one from what it had stored."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from pipeline.desk import delivery_actions, published
from pipeline.upkeep import restoring
from tests.pipeline.store.test_formats import unpack
from tests.support.rooms import on_both_databases

# The first story's X post is taken down, and its Instagram post with a correction still to add.
# The second went to the outbox, and its X post is marked as posted.
A_BUSY_DAY = """
UPDATE deliveries SET state = 'retracted', error = NULL, retracted_by = 'Dewi',
    retraction_reason = 'Dibantah', settled_at = '2026-12-26 09:00:00.000000',
    sending_at = '2026-12-25 16:00:00.000000' WHERE draft_id = 1;
UPDATE deliveries SET parts_posted = 1, progress = '{"post_ids": ["7"]}' WHERE id = 2;
UPDATE drafts SET state = 'retracted' WHERE id = 1;
INSERT INTO manual_tasks
    (id, draft_id, platform, deletes, instruction, text, created_by, created_at, done_by, done_at)
VALUES
    (1, 1, 'instagram', NULL, '{"template": "Add it."}', 'RALAT: keliru', 'Bo',
        '2026-12-25 17:00:00.000000', 'Citra', '2026-12-25 18:00:00.000000'),
    (2, 1, 'instagram', NULL, '{"template": "Add it."}', 'RALAT: lagi', 'Bo',
        '2026-12-25 19:00:00.000000', NULL, NULL),
    (3, 1, 'instagram', 2, '{"template": "Delete it."}', '', 'Dewi',
        '2026-12-26 08:00:00.000000', 'Eko', '2026-12-26 09:00:00.000000');
UPDATE deliveries SET state = 'outbox', to_outbox = 1, wake_at = NULL, charge_id = NULL,
    settled_at = changed_at WHERE draft_id = 2;
UPDATE deliveries SET state = 'posted', marked_by = 'Bo', parts_posted = 2,
    progress = '{"post_ids": [null, null]}' WHERE id = 3;
UPDATE drafts SET state = 'published' WHERE id = 2;
"""


@pytest.fixture
def opened(make_room, tmp_path):
    def open_desk(changes=""):
        backup = unpack("0001", tmp_path / "backup.db")
        with closing(sqlite3.connect(backup)) as database:
            database.executescript(changes)
        room = make_room(secret_key="0001")
        restoring.restore(room, backup, replace=False)
        return room

    return open_desk


def histories(room, draft_id):
    posts = published.entry(room, draft_id).posts
    return [[(event.kind, event.person) for event in post.history] for post in posts]


def test_each_kept_delivery_has_its_history(opened):
    room, approved = opened(), ("approved", "editor")
    assert histories(room, 1) == [[approved, ("posted", None)], [approved, ("failed", None)]]
    assert histories(room, 2) == [[approved, ("scheduled", None)]] * 2


@on_both_databases
def test_kept_takedowns_corrections_and_marks_are_on_record(opened):
    room = opened(A_BUSY_DAY)
    assert histories(room, 1)[1] == [
        ("approved", "editor"),
        ("posted", None),
        ("correction_approved", "Bo"),
        ("corrected", "Citra"),
        ("correction_approved", "Bo"),
        ("takedown_asked", "Dewi"),
        ("takedown_refused", None),
        ("taken_down", "Eko"),
    ]
    [found] = published.history(room, "dibantah citra keliru").entries
    _, posted, asked, _ = found.posts[0].history
    assert (posted.at, asked.at) == (datetime(2026, 12, 25, 16, tzinfo=UTC), None)

    [owed] = published.problems(room)
    assert (owed.draft_id, owed.state) == (2, "partly_published")
    delivery_actions.unmark(room, owed.posts[0].id, "Bo")
    assert published.entry(room, 2).state == "outbox"

"""What was stored by each released format must go on opening, whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from pipeline.desk import drafts, exports, published
from pipeline.drafts.revisions import brief_of
from pipeline.store import blobs, schema_versions
from pipeline.store.base import Table
from pipeline.upkeep import restoring, retention
from tests.support.rooms import on_both_databases

FOLDER = Path(__file__).with_name("formats")
RELEASED = sorted(path.name.removesuffix(".sql.gz") for path in FOLDER.glob("*.sql.gz"))
each_format = pytest.mark.parametrize("released", RELEASED)


def unpack(released, path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            gzip.decompress((FOLDER / f"{released}.sql.gz").read_bytes()).decode()
        )
    return path


def kept(released):
    return json.loads((FOLDER / f"{released}.json").read_text("utf-8"))


def assert_whole(room, released):
    expected = kept(released)
    with room.db.read() as session:  # reading a row validates its stored JSON
        counts = {
            t.name: len(session.execute(select(t)).all()) for t in Table.metadata.sorted_tables
        }
    assert counts.items() >= expected["rows"].items()
    for was in expected["drafts"]:
        [record] = exports.records(room, [was["id"]])
        now = record.model_dump(mode="json")
        for sent, then in zip(now.pop("deliveries"), was.pop("deliveries"), strict=True):
            assert (then.pop("error") or "") in (sent["error"] or "")  # it may add what is live
            assert sent.items() >= then.items()
        assert now.items() >= was.items()
        view = drafts.view(room, was["id"])
        with room.db.read() as session:
            assert all(brief_of(session, view.content, story) for story in view.story_ids)
        assert drafts.history(room, was["id"]) or was["revision"] == 1
    assert published.history(room).entries
    assert room.preferences().outlet_name == expected["outlet_name"]
    assert room.connections().local_model == expected["local_model"]


def test_todays_format_has_a_kept_desk():
    assert schema_versions.latest() in RELEASED


@each_format
def test_a_kept_desk_opens_in_place(released, make_room, tmp_path):
    unpack(released, tmp_path / "home" / "warta.db")
    assert_whole(make_room(secret_key=kept(released)["secret_key"]), released)


@each_format
def test_cards_of_an_earlier_design_keep_their_bytes(released, make_room, tmp_path):
    with closing(sqlite3.connect(unpack(released, tmp_path / "home" / "warta.db"))) as database:
        files = dict(database.execute("SELECT hash, data FROM blobs"))
    room = make_room(secret_key=kept(released)["secret_key"])
    retention.apply(room)
    contents = [drafts.view(room, was["id"]).content for was in kept(released)["drafts"]]
    names = [card.jpeg for content in contents for card in content.pictures]
    with room.db.read() as session:
        assert names and all(blobs.get(session, name) == files[name] for name in names)


@each_format
@on_both_databases
def test_a_kept_desk_restores(released, make_room, tmp_path):
    room = make_room(secret_key=kept(released)["secret_key"])
    restoring.restore(room, unpack(released, tmp_path / "backup.db"), replace=False)
    assert_whole(room, released)

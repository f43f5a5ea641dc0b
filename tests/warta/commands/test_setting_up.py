"""A wrong or damaged set-up is named in one line."""

import errno
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from cache.results import ResultCache
from core.contracts.models import ModelReply
from pipeline.desk import health
from pipeline.monitoring import damage
from pipeline.store import data_folder


def assert_one_line(done, cause):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("home", ["~/.warta", "$HOME/.warta"])
def test_env_values_are_read_as_meant(warta, room, tmp_path, monkeypatch, encoding, home):
    (tmp_path / "me").mkdir()
    room.close()
    room.home.rename(tmp_path / "me" / ".warta")
    monkeypatch.delenv("WARTA_HOME")
    (tmp_path / ".env").write_text(f"WARTA_HOME={home}\r\nWARTA_LOG_LEVEL=warning\r\n", encoding)
    assert (
        str(tmp_path / "me" / ".warta") in warta.json("doctor", HOME=tmp_path / "me")[0]["detail"]
    )


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_env_in_another_encoding(warta, tmp_path, encoding):
    (tmp_path / ".env").write_text("# Café\nWARTA_QUEUE_LIMIT=7\n", encoding)
    for command in (["doctor"], ["fetch", "r/Games"], []):
        assert_one_line(warta(*command), ".env is not UTF-8")


@pytest.mark.parametrize("command", [["doctor"], []])
def test_a_folder_that_cannot_be_written(warta, monkeypatch, command):
    def refuse(**_):  # permissions would not stop root
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(data_folder, "TemporaryFile", refuse)
    assert_one_line(warta(*command), "Read-only file system")


def test_a_nearly_full_disk_stops_work_but_not_a_backup(warta, make_room, monkeypatch, tmp_path):
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=300_000)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: nearly_full)
        assert_one_line(warta("doctor"), "is full")
    make_room()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert_one_line(warta("worker", "--until-idle"), "is full")
    assert warta("backup", tmp_path / "elsewhere.db").returncode == 0


def test_a_folder_that_was_made_beforehand_becomes_private(make_room, tmp_path):
    (home := tmp_path / "home").mkdir(mode=0o755)
    make_room()
    assert [path for path in (home, *home.glob("warta.db*")) if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("table", ["blobs", "options", "sqlite_master"])
def test_a_zeroed_page_is_named(warta, room, table):
    room.close()
    with closing(sqlite3.connect(file := room.home / "warta.db")) as database:
        pages = dict(database.execute("SELECT name, rootpage FROM sqlite_master"))
    with file.open("r+b") as raw:
        raw.seek((pages.get(table, 1) - 1) * 4096)
        raw.write(bytes(4096))
    for done in (warta("doctor"), warta("status")):
        assert done.returncode == 1 and "database is damaged" in done.stdout + done.stderr
    if table == "blobs":
        assert json.loads(warta("doctor", "--json").stdout)[-1]["state"] == "broken"
        damage.check_hourly(room)
        assert "database is damaged" in str(health.assess(room).summary)


def test_an_emptied_database_is_not_taken_for_a_new_desk(warta, room):
    backup = warta.json("backup")["path"]
    room.close()
    (file := room.home / "warta.db").write_bytes(b"")
    assert_one_line(warta("drafts"), "its file is empty")
    file.unlink()
    assert warta("restore", backup).returncode == 0


@pytest.mark.parametrize("in_use", [False, True])
@pytest.mark.parametrize("junk", [b"not a database" * 400, b""])
def test_a_damaged_cache_is_rebuilt(tmp_path, junk, in_use):
    reply, cache = ModelReply(text="kept", stop="done"), ResultCache(tmp_path / "cache")
    cache.put("old", reply, 1)
    for file in cache.folder.glob("cache.db*"):
        if not file.name.endswith("-shm"):
            file.write_bytes(junk)
    if not in_use:
        cache = ResultCache(shutil.copytree(cache.folder, tmp_path / "later"))
    assert cache.get("new", ModelReply) is None
    cache.put("new", reply, 1)
    assert cache.get("new", ModelReply) == reply

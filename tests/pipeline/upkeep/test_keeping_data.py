import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text

from core.contracts.base import Part, Platform
from core.contracts.drafts import DraftState
from core.contracts.items import FetchOrder
from core.messages import WartaError, msg
from pipeline import notices
from pipeline.desk import approvals, card_edits, draft_edits, drafts, pause, runs
from pipeline.store import backups, schema_versions
from pipeline.store.base import Table
from pipeline.store.blobs import Blob
from pipeline.store.drafts import Revision
from pipeline.store.items import Item
from pipeline.store.notice_log import Notice
from pipeline.upkeep import restoring, retention
from pipeline.worker import recovery
from tests.support.line import begin, drafted, drain, feed_of, prefer, step
from tests.support.rooms import on_both_databases, wait_for
from tests.support.seeding import seed


def every_row(room):
    with room.db.read() as session:
        return {
            table.name: session.execute(select(table).order_by(*table.primary_key)).all()
            for table in Table.metadata.sorted_tables
            if table.name not in ("publishing_pause", "workers")
        }


@pytest.fixture(scope="module")
def first_laptop(tmp_path_factory):
    return tmp_path_factory.mktemp("laptop")


@pytest.fixture
def laptop(make_room, tmp_path, sites, first_laptop):
    """A desk with one approved draft and one edited. It is made once, and copied."""
    if not (first_laptop / "warta.db").exists():
        room = make_room(home=first_laptop, database_url=None)
        first, second = drafted(room, sites, 2)
        approvals.approve(room, first, _revision(room, first), "one", list(Platform))
        draft_edits.save_caption(
            room, second, Platform.X, "Pokémon 🎮", _revision(room, second), "e"
        )
        room.close()
    return make_room(home=shutil.copytree(first_laptop, tmp_path / "laptop"), database_url=None)


def _revision(room, draft):
    return drafts.view(room, draft).revision


@on_both_databases
def test_a_backup_restores_whole_into_either_database_and_back(
    laptop, room, make_room, tmp_path, sites
):
    restoring.restore(room, backups.save(laptop.db, tmp_path, laptop.now()), replace=False)
    assert every_row(room) == every_row(laptop)
    again = make_room(home=tmp_path / "again", database_url=None)
    restoring.restore(again, backups.save(room.db, tmp_path, room.now()), replace=False)
    assert every_row(again) == every_row(laptop)

    assert pause.status(room).awaits_comparison
    with pytest.raises(WartaError, match="Compare"):
        pause.resume(room, "one")
    assert drafted(room, sites, first=5, path="/later") == [3]


@on_both_databases
def test_restore_replaces_nothing_unasked_and_keeps_what_it_replaces(laptop, room, tmp_path, sites):
    backup = backups.save(laptop.db, tmp_path, laptop.now())
    drafted(room, sites, first=5, path="/later")
    before = every_row(room)
    with pytest.raises(WartaError, match="--replace"):
        restoring.restore(room, backup, replace=False)
    earlier = restoring.restore(room, backup, replace=True)
    assert every_row(room) == every_row(laptop)
    restoring.restore(room, earlier, replace=True)
    assert every_row(room) == before


def test_a_desk_with_settings_but_no_news_is_backed_up_too(laptop, room, tmp_path):
    prefer(room, outlet_name="Kabar")
    earlier = restoring.restore(
        room, backups.save(laptop.db, tmp_path, laptop.now()), replace=False
    )
    restoring.restore(room, earlier, replace=True)
    assert room.preferences().outlet_name == "Kabar"


@on_both_databases
def test_work_that_was_under_way_in_a_backup_is_finished(laptop, room, tmp_path, sites, workers):
    begin(laptop, sites, first=5, path="/later")
    step(laptop), step(laptop)
    restoring.restore(room, backups.save(laptop.db, tmp_path, laptop.now()), replace=False)
    recovery.requeue(room)
    workers(room)
    wait_for(lambda: drafts.view(room, 3).state is DraftState.READY)


@on_both_databases
def test_backup_works_while_warta_runs_and_restore_does_not(
    warta, room, workers, database_url, sites
):
    workers(room)
    begin(room, sites)
    path = warta.json("backup", WARTA_DATABASE_URL=database_url)["path"]
    refused = warta("restore", path, "--replace", WARTA_DATABASE_URL=database_url)
    assert (refused.returncode, "Stop it" in refused.stderr) == (1, True)


@pytest.mark.parametrize("damage", ["cut", "empty", "text", "other", "newer"])
def test_a_file_that_is_no_usable_backup_is_refused_and_nothing_is_lost(laptop, tmp_path, damage):
    path = backups.save(laptop.db, tmp_path, laptop.now())
    whole, before = path.read_bytes(), every_row(laptop)
    spoilt = {"cut": whole[: len(whole) // 2], "text": b"id,title\n" * 99, "newer": whole}
    path.write_bytes(spoilt.get(damage, b""))
    change = {"other": "CREATE TABLE a (b)", "newer": "UPDATE alembic_version SET version_num='9'"}
    if damage in change:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(change[damage])
    with pytest.raises(WartaError, match="newer Warta" if damage == "newer" else "not a whole"):
        restoring.restore(laptop, path, replace=True)
    assert every_row(laptop) == before


@on_both_databases
def test_the_migrations_make_exactly_the_tables_that_the_code_expects(room):
    ours = schema_versions.table_names()
    # The full-text indexes differ by database, so only the migration describes them.
    options = {
        "include_name": lambda name, kind, _: (
            name in ours if kind == "table" else not str(name).endswith("_search")
        )
    }
    with room.db.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, Table.metadata) == []


@on_both_databases
def test_a_newer_format_is_refused(room, make_room):
    with room.db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(WartaError, match="newer Warta"):
        make_room()


def test_a_migration_backs_up_first_and_one_that_fails_changes_nothing(
    laptop, make_room, monkeypatch
):
    before, real = every_row(laptop), schema_versions.migrate

    def migrate(connection, target):
        if target != "next":
            return real(connection, target)
        connection.execute(text("DROP TABLE kept_texts"))
        raise RuntimeError("half-way")

    monkeypatch.setattr(schema_versions, "latest", lambda: "next")
    monkeypatch.setattr(schema_versions, "migrate", migrate)
    with pytest.raises(RuntimeError, match="half-way"):
        make_room(home=laptop.home)
    assert every_row(laptop) == before
    [backup] = (laptop.home / "backups").iterdir()
    with backups.opened(backup) as saved:
        assert saved.scalar(text("SELECT count(*) FROM drafts")) == 2


@on_both_databases
def test_retention_clears_old_items_and_run_files_and_keeps_every_post(room, sites, clock):
    run_id = runs.fetch(room, FetchOrder(addresses=[feed_of(sites, 5)]), "one", draft_top=1)
    drain(room)
    approvals.approve(room, 1, _revision(room, 1), "one", list(Platform))
    before = drafts.view(room, 1)

    def kept():
        retention.apply(room)
        with room.db.read() as session:
            return session.scalar(select(func.count(Item.id))), folder.exists()

    folder = room.home / "runs" / run_id
    clock.advance(days=89)
    assert kept() == (5, True)
    clock.advance(days=2)
    assert kept() == (1, False)
    after = drafts.view(room, 1)
    assert (after.content, after.deliveries) == (before.content, before.deliveries)
    draft_edits.rerun(room, 1, Part.RESEARCH, "one")
    assert drain(room) == ["research"]


@on_both_databases
def test_retention_drops_replaced_cards_and_restoring_one_draws_it_again(room, sites, clock):
    [draft] = drafted(room, sites)
    approvals.approve(room, draft, _revision(room, draft), "one", [Platform.INSTAGRAM])
    versions = [drafts.view(room, draft)]
    for category in ("Old", "Recent", "Current"):
        card_edits.save_text(room, draft, "category", category, versions[-1].revision, "one")
        versions.append(drafts.view(room, draft))
    _approved, old, recent, current = versions

    def kept():
        retention.apply(room)
        with room.db.read() as session:
            return [bool(session.get(Blob, each.content.image.jpeg)) for each in versions]

    clock.advance(days=50)
    for each in (recent, current):
        draft_edits.restore(room, draft, each.revision, Part.IMAGE, "one")
    clock.advance(days=50)
    assert kept() == [True, False, True, True]
    clock.advance(days=50)
    assert kept() == [True, False, False, True]
    assert any(each.after.startswith("Old") for each in drafts.history(room, draft))
    draft_edits.restore(room, draft, old.revision, Part.IMAGE, "one")
    assert drafts.view(room, draft).content.image == old.content.image
    assert kept() == [True, True, False, False]


@on_both_databases
def test_retention_is_not_stopped_by_a_nul_in_a_caption(room):
    draft = seed(room)
    with room.db.write() as session:
        first = session.query(Revision).one()
        first.content = first.content.model_copy(update={"captions": {Platform.X: "Kabar\0 baru."}})
    retention.apply(room)
    assert drafts.file(room, drafts.view(room, draft).content.image.jpeg)


@on_both_databases
def test_retention_forgets_notices_but_none_is_raised_again(room, sites, clock):
    def keys():
        with room.db.read() as session:
            return sorted(session.scalars(select(Notice.key)))

    [draft] = drafted(room, sites)
    with room.db.write() as session:
        notices.notify(room, session, f"{notices.LASTING}x:refused", msg("Refused."))
    assert keys() == ["account:x:refused", "ready:1"]
    clock.advance(days=91)
    retention.apply(room)
    draft_edits.rerun(room, draft, Part.CAPTION_X, "one")
    drain(room)
    assert (drafts.view(room, draft).state, keys()) == (DraftState.READY, ["account:x:refused"])


def test_doctor_names_what_is_wrong(warta, sites):
    assert {each["state"] for each in warta.json("doctor")} <= {"ok", "off", "warning"}
    half_set_up = warta(
        "doctor", WARTA_INSTAGRAM_ACCESS_TOKEN="secret-token", WARTA_INSTAGRAM_API_URL=sites.url
    )
    assert half_set_up.returncode == 1
    assert "instagram" in half_set_up.stdout and "secret-token" not in half_set_up.stdout

import json
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, text

from core.settings import Environment
from pipeline.desk import health, settings
from pipeline.store import schema
from tests.standins import reddit
from tests.standins.model import HANG
from tests.support.line import begin, feed_of, spawn, warta_json
from tests.support.rooms import on_both_databases, wait_for

DRAFT_KEYS = {
    "id", "revision", "state", "title", "caption_x", "caption_ig", "image_path", "image_paths",
    "deliveries",
    "to_do",
}  # fmt: skip


def test_the_sample_runs_to_the_gate_and_one_approval_fills_the_outbox(warta, tmp_path):
    run = warta_json("run", "--sample", "--top", 2)  # a real process, for its logs
    first, second = run["drafts"]
    assert set(first) == DRAFT_KEYS
    assert (first["state"], first["deliveries"]) == ("ready", [])
    files = {path.name for path in (tmp_path / "home" / "runs" / run["run_id"]).iterdir()}
    assert files >= {"STATE.md", "checkpoint.json", "run.log", "scrape.json", "image.json"}

    stale = warta("approve", first["id"], "--revision", first["revision"] - 1)
    assert (stale.returncode, "Traceback" in stale.stderr) == (1, False)
    approved = warta.json("approve", first["id"], "--revision", first["revision"])
    assert approved["deliveries"] == [
        {"platform": name, "state": "outbox", "post_url": None, "error": None}
        for name in ("x", "instagram")
    ]
    card = Path(first["image_path"]).read_bytes()
    assert card in [path.read_bytes() for path in (tmp_path / "home" / "outbox").rglob("*.jpg")]
    assert warta.json("drafts") == [approved, second]


def test_a_run_drafts_carousels_and_turns_a_waiting_card_into_one(warta):
    [single] = warta.json("run", "--sample", "--top", 1)["drafts"]
    assert single["image_paths"] == [single["image_path"]]
    turned, made = warta.json("run", "--sample", "--top", 2, "--carousel")["drafts"]
    assert turned["image_paths"][0] == single["image_path"]
    for draft in (turned, made):
        assert draft["state"] == "ready" and 2 < len(set(draft["image_paths"])) <= 10
        assert all(Path(path).is_file() for path in draft["image_paths"])


def test_a_run_drafts_one_round_up_or_says_why_not(warta, sites):
    for wrong, code, why in [
        (["--sample", "--top", 9], 1, "2 to 8 stories, not 9"),
        (["--sample", "--carousel"], 2, "not both"),
        (["--source", feed_of(sites, 1)], 1, "gave fewer"),
    ]:
        done = warta("run", "--round-up", *wrong)
        assert done.returncode == code and why in done.stderr
    [draft] = warta.json("run", "--sample", "--top", 2, "--round-up")["drafts"]
    assert set(draft) == DRAFT_KEYS and warta.json("drafts") == [draft]
    assert (draft["state"], len(set(draft["image_paths"]))) == ("ready", 4)


def test_kill_9_during_drafting_repeats_no_finished_call(warta, sites, local_model, stack):
    given = local_model.env | {"WARTA_LOCAL_CONCURRENCY": 4}
    [waiting] = warta.json("run", "--source", feed_of(sites, 1), **given)["drafts"]
    calls = len(local_model.calls())
    # The Instagram writer is killed between its first attempt and the answer to its second.
    local_model.script("caption_ig", {"caption": "Harganya US$1,23. Sumber: PixelWire"}, HANG)
    local_model.script("editor", HANG)
    feed = feed_of(sites, 1, first=1, path="/later")
    process = spawn(stack, "run", "--source", feed, **given)
    wait_for(
        lambda: (len(local_model.calls("caption_ig")), len(local_model.calls("editor"))) == (3, 3)
    )
    process.kill()
    process.wait()
    finished = [call.user for call in local_model.calls()[calls:] if call.request.finished]
    calls = len(local_model.calls())

    assert warta("worker", "--until-idle", **given).returncode == 0
    first, second = warta.json("drafts")
    assert (first, second["state"]) == (waiting, "ready")
    assert len(finished) >= 3
    assert not {call.user for call in local_model.calls()[calls:]} & set(finished)


def test_a_command_leaves_the_work_to_a_running_worker_and_takes_over_if_it_dies(
    warta, sites, local_model, stack, room
):
    given = local_model.env
    worker = spawn(stack, "worker", **given)
    local_model.script("research", lambda _: worker.kill() or HANG)
    wait_for(lambda: health.is_up(room))
    assert warta.json("status")["workers"] == 1
    [draft] = warta.json("run", "--source", feed_of(sites, 1), **given)["drafts"]
    assert (draft["state"], len(local_model.calls("research"))) == ("ready", 2)


def test_a_run_whose_only_source_fails_says_why_and_exits_with_1(warta, sites):
    done = warta("run", "--source", sites.fail("/feed", 404), "--json")
    assert (done.returncode, json.loads(done.stdout)["drafts"]) == (1, [])
    assert "404" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "environment", "code", "cause"),
    [
        (["approve", 1], {}, 2, "--revision"),
        (["approve", 7, "--revision", 1], {}, 1, "There is no draft 7."),
        (["runs", "pause", "nope"], {}, 1, "There is no run nope."),
        (["drafts"], {"WARTA_POLL_MINUTES": "often"}, 2, "WARTA_POLL_MINUTES"),
        (["drafts"], {"WARTA_DATABASE_URL": "mysql://u:hunter2@h/d"}, 1, "WARTA_DATABASE_URL"),
    ],
)
def test_wrong_input_names_its_cause(warta, arguments, environment, code, cause):
    done = warta(*arguments, **environment)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr and "hunter2" not in done.stderr


def test_a_damaged_database_is_named_with_the_way_out(warta, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "warta.db").write_bytes(b"not a database" * 100)
    done = warta("status")
    assert (done.returncode, "restore a backup" in done.stderr) == (1, True)


def test_a_run_is_paused_and_resumed_from_the_command_line(warta, room, sites):
    run_id = begin(room, sites)
    assert warta.json("runs", "pause", run_id)["state"] == "paused"
    assert warta.json("runs", "resume", run_id)["pending_actions"] == ["Review draft 1."]
    assert [(run["run_id"], run["state"]) for run in warta.json("runs")] == [(run_id, "done")]


@on_both_databases
def test_check_and_fetch_follow_the_settings_page_and_make_no_desk(
    warta, make_room, database_url, stack, tmp_path
):
    if database_url:
        with create_engine(database_url, poolclass=NullPool).begin() as connection:
            connection.execute(text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
    (tmp_path / "source.txt").write_text("Ashen Tide is a game.")
    (tmp_path / "caption.txt").write_text("Ashen Tide mantap jiwa.")
    site = stack.enter_context(reddit.Reddit())
    site.subreddits["Games"] = [reddit.post(1)]
    given = {"WARTA_REDDIT_URL": site.url, "WARTA_REDDIT_OAUTH_URL": site.url}
    given["WARTA_DATABASE_URL"] = database_url

    def check():
        files = ("--source", "source.txt", "caption.txt")
        return warta("check", "--platform", "x", *files, **given).stdout

    assert "Length: 23" in check() and "mantap jiwa" not in check()
    assert "Reddit is not connected" in warta("fetch", "r/Games", **given).stderr
    assert not (tmp_path / "home").exists()
    assert not schema.exists(Environment(database_url=database_url))

    entered = {
        "banned_phrases": "mantap jiwa",
        "reddit_client_id": reddit.CLIENT_ID,
        "reddit_client_secret": reddit.SECRET,
    }
    settings.save(make_room(), "editor", entered, {})
    assert "mantap jiwa" in check()
    assert [item["title"] for item in warta.json("fetch", "r/Games", **given)] == ["Post 1"]

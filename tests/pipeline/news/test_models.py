"""The embedding model, and the language model."""

import json
import os
import subprocess
import sys

import pytest
from huggingface_hub import hf_hub_download

from connectors import embeddings
from connectors.writers.claude import ClaudeWriter
from core.preferences import Preferences
from pipeline.desk import stories, story_edits
from pipeline.news import screening
from pipeline.store import key_values
from tests.standins.claude import error
from tests.standins.model import PROSE
from tests.support.app import free_port
from tests.support.news import ASHEN, LEAK, MODEL, REWRITE, card, item, screen, store
from tests.support.shared import ROOT


@pytest.fixture
def writer(claude):
    return ClaudeWriter(
        Preferences().claude_model,
        api_key=claude.env["ANTHROPIC_API_KEY"],
        base_url=claude.url,
        timeout_seconds=30,
    )


def test_no_item_is_embedded_twice(make_room, monkeypatch):
    room = make_room(embedding_model=MODEL)
    screen(room)
    embedded, encode = [], embeddings.Encoder._encode
    monkeypatch.setattr(
        embeddings.Encoder,
        "_encode",
        lambda self, texts: embedded.extend(texts) or encode(self, texts),
    )
    first = item(room, *ASHEN[0])
    screen(room, first, item(room, *LEAK))
    screen(make_room(embedding_model=MODEL), first, item(room, *ASHEN[1]))
    screen(room, again=True)
    assert len(embedded) == len(set(embedded)) == 3


def test_the_model_can_be_a_folder():
    embeddings.load_encoder(MODEL)
    folder = os.path.dirname(hf_hub_download(MODEL, "tokenizer.json", local_files_only=True))  # noqa: PTH120
    delayed, postponed, cats = embeddings.load_encoder(folder)(["delayed", "postponed", "two cats"])
    assert delayed @ postponed > delayed @ cats + 0.2


def test_a_model_that_will_not_load_is_reported_once_and_words_serve(make_room, tmp_path):
    room = make_room(embedding_model=str(tmp_path))
    store(room, *(item(room, *each) for each in ASHEN))
    first, second = (screening.screen_new(room, None, print) for _ in range(2))
    assert "grouped by their words" in str(first.notice)
    assert (len(first.stories), second.notice) == (1, None)
    assert stories.board(room).words_only == first.notice


def test_with_the_hub_out_of_reach_the_command_groups_by_words(tmp_path):
    rows = [
        {"url": f"https://a{n}.example/", "title": t, "summary": s}
        for n, (t, s) in enumerate(ASHEN)
    ]
    (tmp_path / "items.jsonl").write_text("\n".join(map(json.dumps, rows)))
    offline = {
        "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "WARTA_EMBEDDING_MODEL": MODEL,
        "PYTHONPATH": str(ROOT),
    }
    command = [
        sys.executable,
        "-c",
        "from warta.cli import main; main()",
        "screen",
        "items.jsonl",
        "--json",
    ]
    done = subprocess.run(
        command, env=os.environ | offline, capture_output=True, text=True, check=True
    )
    assert len(json.loads(done.stdout)) == 1
    assert done.stderr.count("grouped by their words") == 1


def test_the_model_settles_close_pairs_in_one_call(room, claude, writer):
    def all_same(call):
        return {"verdicts": [{"pair": each["pair"], "same": True} for each in call.json("pairs")]}

    claude.script("screening", all_same)
    raws = [item(room, *each) for each in (ASHEN[0], ASHEN[1], REWRITE, LEAK)]
    a, b, rewrite, leak = screen(room, *raws, writer=writer)
    assert a == b == rewrite != leak
    assert len([call for call in claude.calls("screening") if 'name="pairs"' in call.user]) == 1


def test_the_model_rates_the_shortlist_once_against_the_editorial_line(room, claude, writer):
    with room.db.write() as session:
        key_values.put(session, "preferences", {"editorial_line": "We love leaks."})

    def ratings(call):
        return {
            "ratings": [
                {"story": each["story"], "score": 10 * ("Leak" in each["title"]),
                 "reason": "Alasan.", "summary": "Ringkasan."}
                for each in call.json("stories")
            ]
        }  # fmt: skip

    claude.always("screening", ratings)
    raws = [item(room, *ASHEN[0]), item(room, *LEAK, hours_old=30), item(room, "Frostline review")]
    ashen, leak, _ = screen(room, *raws, writer=writer)
    screen(room, writer=writer)
    (call,) = claude.calls("screening")
    assert "We love leaks." in call.system and "Indonesian" in call.system
    assert "Frostline" not in call.user
    assert screening.top_stories(room, 2) == [leak, ashen]
    assert card(room, leak).summary == "Ringkasan."
    assert "Model: 10/10. Alasan." in map(str, card(room, leak).reasons)

    story_edits.edit(room, leak, "summary", "Mine.", card(room, leak).summary_version, "editor")
    screen(room, writer=writer, again=True)
    assert (len(claude.calls("screening")), card(room, leak).summary) == (2, "Mine.")


@pytest.mark.parametrize("failure", ["down", "prose"])
def test_stories_are_listed_when_the_model_fails(room, claude, writer, failure):
    claude.always("screening", error(401, "Invalid API key.") if failure == "down" else PROSE)
    store(room, *(item(room, *each) for each in (*ASHEN, LEAK)))
    screened = screening.screen_new(room, writer, lambda attempt: None)
    assert len(screened.stories) == len(stories.board(room).cards) == 2
    assert "listed without the model's help" in str(screened.error)

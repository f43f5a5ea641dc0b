"""Follow-ups that the first release found by their wording."""

import json
import sqlite3
from contextlib import closing

from core.messages import msg
from pipeline.store import stories
from tests.pipeline.store.test_formats import unpack


def test_an_old_follow_up_keeps_its_words_and_is_not_established(make_room, tmp_path):
    changes = {
        1: msg("Denied: {headline}", headline="Not so"),
        2: msg("New date: {new}", new="May"),
    }
    with closing(sqlite3.connect(unpack("0001", tmp_path / "home" / "warta.db"))) as old, old:
        for story_id, change in changes.items():
            stored = json.dumps([change.model_dump()])
            old.execute("UPDATE stories SET changes = ? WHERE id = ?", [stored, story_id])
    with make_room(secret_key="0001").db.read() as session:
        denied, moved = (stories.get(session, story_id) for story_id in changes)
        assert str(denied.change.message) == "A report may contradict the story: “Not so”"
        assert str(moved.change.message) == f"A report may change the story: “{moved.title}”"

"""Conflicts and rejections that the first release stored."""

import json
import sqlite3
from contextlib import closing

from core.contracts.base import Part, Platform
from pipeline.desk import draft_edits, drafts, review
from tests.pipeline.store.test_formats import unpack


def test_an_open_conflict_and_a_standing_rejection_block_after_the_upgrade(make_room, tmp_path):
    with closing(sqlite3.connect(unpack("0001", tmp_path / "home" / "warta.db"))) as old, old:
        old.execute("UPDATE drafts SET reviewer_note = 'Flat.' WHERE id = 2")
        order = {"instruction": "Flat.", "base_revision": 6, "then": ["image"]}
        old.execute(
            """UPDATE tasks SET "order" = json_patch("order", ?)"""
            " WHERE draft_id = 2 AND stage = 'caption_ig'",
            [json.dumps(order)],
        )
    room = make_room(secret_key="0001")

    def blocked(words):
        found = review.blockers_of(room, 2, list(Platform), "editor")
        return {b.part for b in found if words in str(b.message) and not b.overridden_by}

    assert blocked("rejected") == {Part.CAPTION_IG, Part.IMAGE}
    assert blocked("refused") == {Part.CAPTION_X}
    [conflict] = drafts.view(room, 2).conflicts
    draft_edits.resolve_conflict(room, conflict.id, "editor", use_kept=False, typist="a browser")
    assert blocked("refused") == set()
    assert "Pokémon 🎮" in [row.after for row in drafts.history(room, 2)]

"""The outlet's font and footer, from Settings to a draft's card."""

from datetime import timedelta

import pytest

from core.messages import WartaError
from pipeline.desk import card_edits, settings
from pipeline.drafts import cards
from pipeline.store import backups, blobs
from pipeline.upkeep import restoring, retention
from tests.support import fonts
from tests.support.card_story import drafted


def card_file(story):
    with story.room.db.read() as session:
        return blobs.get(session, story.content.image.jpeg)


def test_a_font_and_footer_reach_a_stored_card_only_at_its_next_edit(room, sites):
    story = drafted(room, sites)
    stored, revision = card_file(story), story.view.revision
    settings.set_font(room, "editor", fonts.WIDE)
    assert (card_file(story), story.view.revision) == (stored, revision)
    card_edits.arrange(room, story.id, "editor")
    in_own_font = card_file(story)
    settings.save(room, "editor", {"card_footer": "warta.example"}, {})
    assert card_file(story) == in_own_font != stored
    card_edits.arrange(room, story.id, "editor")
    assert card_file(story) not in (in_own_font, stored)


def test_a_bad_font_or_footer_leaves_the_saved_one(room):
    plain = settings.card_preview(room, {})
    settings.set_font(room, "editor", fonts.WIDE)
    with pytest.raises(WartaError, match="lacks"):
        settings.set_font(room, "editor", fonts.CAPITALS_ONLY)
    for footer, cause in (("kata " * 30, "footer does not fit"), ("原神", "cannot draw")):
        with pytest.raises(settings.Invalid, match=cause):
            settings.save(room, "editor", {"card_footer": footer}, {})
    assert settings.view(room, "editor").font.name == "KaTeX_Main"
    assert settings.card_preview(room, {}) != plain
    settings.set_font(room, "editor", None)
    assert settings.card_preview(room, {}) == plain


def test_the_font_outlasts_retention_and_a_restore(room, make_room, tmp_path, monkeypatch):
    settings.set_font(room, "editor", fonts.WIDE)
    later = room.now() + timedelta(days=3650)
    monkeypatch.setattr(room, "now", lambda: later)
    retention.apply(room)
    other = make_room(home=tmp_path / "other", database_url=None)
    restoring.restore(other, backups.save(room.db, tmp_path, later), replace=False)
    with other.db.read() as session:
        assert cards.brand_of(other, session).font == fonts.WIDE

"""The drafts table is rebuilt so that a draft can lack a story."""

import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import IntegrityError

from core.contracts.drafts import DraftKind
from pipeline.store import drafts
from tests.pipeline.store.test_formats import each_format, kept, unpack


@each_format
def test_earlier_drafts_are_each_of_one_story_and_keep_their_ties(released, make_room, tmp_path):
    unpack(released, tmp_path / "home" / "warta.db")
    room = make_room(secret_key=kept(released)["secret_key"])
    with room.db.read() as session:
        for draft in session.scalars(select(drafts.Draft).where(drafts.Draft.story_id > 0)):
            assert draft.kind is DraftKind.STORY
            assert drafts.story_ids(session, draft) == [draft.story_id]
        assert not session.execute(text("PRAGMA foreign_key_check")).all()
        assert session.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'drafts'"))
    with pytest.raises(IntegrityError), room.db.write() as session:
        session.execute(text("DELETE FROM drafts"))

"""Captions, cards and half-finished uploads that the first release stored."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from core.contracts.base import Platform
from core.contracts.publishing import Picture, Upload
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Revision
from pipeline.upkeep import restoring
from tests.pipeline.store.test_formats import unpack
from tests.support.rooms import on_both_databases


@on_both_databases
def test_captions_pictures_and_uploads_are_all_carried_over(make_room, tmp_path):
    backup, at = unpack("0001", tmp_path / "backup.db"), datetime(2026, 1, 2, tzinfo=UTC)
    with closing(sqlite3.connect(backup)) as old, old:
        upload = {"upload_id": "17", "uploaded_at": at.isoformat(), "ready": True}
        old.execute(
            "UPDATE deliveries SET progress = json_patch(progress, ?)", [json.dumps(upload)]
        )
        contents = old.execute("SELECT draft_id, number, content FROM revisions").fetchall()
        parcels = old.execute("SELECT id, parcel FROM deliveries").fetchall()
    room = make_room(secret_key="0001")
    restoring.restore(room, backup, replace=False)

    with room.db.read() as session:
        for draft_id, number, stored in contents:
            was, now = json.loads(stored), session.get_one(Revision, (draft_id, number)).content
            assert [now.caption(each) for each in Platform] == [was["caption_x"], was["caption_ig"]]
            cards = [card.model_dump(mode="json", exclude_unset=True) for card in now.pictures]
            assert cards == ([was["image"]] if was["image"] else [])
        for delivery_id, stored in parcels:
            was, now = json.loads(stored), session.get_one(Delivery, delivery_id)
            assert now.parcel.pictures == (
                [Picture(jpeg=was["card"], **was)] if was["card"] else []
            )
            assert now.progress.uploads == [Upload(id="17", at=at, ready=True)]

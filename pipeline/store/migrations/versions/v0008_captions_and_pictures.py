"""Captions are keyed by platform, and pictures and their uploads are lists."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Json = dict[str, Any]


def upgrade() -> None:
    _rewrite("revisions", ["draft_id", "number"], "content", _content)
    _rewrite("deliveries", ["id"], "parcel", _parcel)
    _rewrite("deliveries", ["id"], "progress", _progress)
    _rewrite("deliveries", ["id"], "before_mark", _before_mark)


def _rewrite(name: str, keys: list[str], column: str, change: Callable[[Json], Json]) -> None:
    """In Python, because one NUL in a caption would fail Postgres's JSON operators."""
    table = sa.table(name, sa.column(column, sa.JSON()), *map(sa.column, keys))
    for old, *values in op.get_bind().execute(sa.select(table)).all():
        if old is not None:
            row = table.update().filter_by(**dict(zip(keys, values, strict=True)))
            op.execute(row.values({column: change(old)}))


def _content(old: Json) -> Json:
    captions = {"x": old.pop("caption_x", ""), "instagram": old.pop("caption_ig", "")}
    card = old.pop("image", None)
    return old | {"captions": captions, "pictures": [card] if card else []}


def _parcel(old: Json) -> Json:
    picture = {
        "jpeg": old.pop("card", None),
        "alt_text": old.pop("alt_text", ""),
        "ai_art": old.pop("ai_art", False),
    }
    return old | {"pictures": [picture] if picture["jpeg"] else []}


def _progress(old: Json) -> Json:
    upload = {
        "id": old.pop("upload_id", None),
        "at": old.pop("uploaded_at", None),
        "ready": old.pop("ready", False),
    }
    return old | {"uploads": [upload] if upload["id"] else []}


def _before_mark(old: Json) -> Json:
    return old | {"progress": _progress(old["progress"])} if "progress" in old else old

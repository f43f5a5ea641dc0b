"""A full-text index of items, stories and deliveries."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from core.text.search_words import indexed

revision = "0006"
down_revision = "0005"

AT_ONCE = 500


def upgrade() -> None:
    for name in ("items", "stories"):
        op.add_column(name, sa.Column("search_text", sa.Text(), nullable=False, server_default=""))
    _fill(
        "items",
        lambda raw: indexed(raw["title"], raw["outlet"], raw["content"]),
        sa.column("raw", sa.JSON),
    )
    _fill("stories", indexed, sa.column("title"), sa.column("summary"))
    _fill("deliveries", indexed, sa.column("search_text"))
    index = _index_on_sqlite if op.get_bind().dialect.name == "sqlite" else _index_on_postgres
    for name in ("items", "stories", "deliveries"):
        index(name)


def _fill(name: str, words_of: Callable[..., str], *read: sa.ColumnClause[Any]) -> None:
    connection, last = op.get_bind(), 0
    write = sa.text(f"UPDATE {name} SET search_text = :words WHERE id = :id")
    row_id = sa.column("id", sa.Integer)
    query = sa.select(row_id, *read).select_from(sa.table(name)).order_by(row_id).limit(AT_ONCE)
    while rows := connection.execute(query.where(row_id > last)).all():
        connection.execute(write, [{"id": row.id, "words": words_of(*row[1:])} for row in rows])
        last = rows[-1].id


def _index_on_postgres(name: str) -> None:
    op.execute(
        f"CREATE INDEX {name}_search ON {name}"
        " USING gin (array_to_tsvector(string_to_array(search_text, ' ')))"
    )


def _index_on_sqlite(name: str) -> None:
    index = f"{name}_search"
    op.execute(f"DROP TABLE IF EXISTS {index}")  # a restore drops the tables, and leaves this
    # The commonest words are short. With no `prefix`, a search for one would read all its rows.
    op.execute(
        f"CREATE VIRTUAL TABLE {index} USING fts5(search_text, content={name}, content_rowid=id,"
        " tokenize=ascii, detail=none, columnsize=0, prefix='1 2 3 4')"
    )
    op.execute(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")
    add = f"INSERT INTO {index} (rowid, search_text) VALUES (new.id, new.search_text);"
    drop = (
        f"INSERT INTO {index} ({index}, rowid, search_text)"
        " VALUES ('delete', old.id, old.search_text);"
    )
    for trigger, event, steps in (
        ("added", "INSERT", add),
        ("removed", "DELETE", drop),
        ("changed", "UPDATE OF search_text", drop + add),
    ):
        op.execute(f"CREATE TRIGGER {index}_{trigger} AFTER {event} ON {name} BEGIN {steps} END")

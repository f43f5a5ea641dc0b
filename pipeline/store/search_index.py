"""Asks the database's own full-text index: FTS5 on SQLite, and a GIN index on Postgres.

A searchable table has a `search_text` column, which holds `search_words.indexed` of the row. The
database keeps the index true to that column. On SQLite triggers do so, and a migration that
rebuilds such a table must make them again.
"""

from sqlalchemy import (
    Integer,
    Select,
    Text,
    cast,
    column,
    false,
    func,
    literal_column,
    select,
    table,
)
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlalchemy.orm import Session

from pipeline.store.base import Table


def matching(session: Session, rows: type[Table], words: list[str]) -> Select[int]:
    """The ids of the rows in which each of `search_words.typed` begins a word, newest first."""
    name = rows.__tablename__
    if session.get_bind().dialect.name == "sqlite":
        index = table(f"{name}_search", column("rowid", Integer), column(f"{name}_search", Text))
        row_id, searched = index.c
        found = searched.match(" ".join(f'"{word}"*' for word in words))
    else:
        row_id, searched = table(name, column("id", Integer), column("search_text", Text)).c
        vector = func.array_to_tsvector(func.string_to_array(searched, literal_column("' '")))
        found = vector.bool_op("@@")(cast(" & ".join(f"'{word}':*" for word in words), TSQUERY))
    return select(row_id).where(found if words else false()).order_by(row_id.desc())

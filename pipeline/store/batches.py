"""Long lists in parts, since a database takes only so many values in one statement."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Select
from sqlalchemy.orm import Session

MOST_VALUES = 1000

Row = TypeVar("Row")


def batches(rows: Sequence[Row], size: int = MOST_VALUES) -> Iterator[Sequence[Row]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))


def having(
    session: Session, query: Select[Row], column: Any, values: Iterable[int | str]
) -> list[Row]:
    """The rows of `query` whose `column` holds one of any number of `values`."""
    parts = batches(sorted(values))
    return [row for part in parts for row in session.scalars(query.where(column.in_(part)))]

"""The one read of DBOS's private tables. pyproject.toml pins its minor version for it."""

from sqlalchemy import text

from pipeline.store.database import Database


def queues_with_waiting_work(db: Database) -> set[str]:
    """DBOS's own listing reads every workflow that it has kept, on SQLite."""
    table = "workflow_status" if db.is_sqlite else "dbos.workflow_status"
    # SQLite uses a partial index only where the query repeats its condition.
    waiting = "status IN ('ENQUEUED', 'PENDING') AND status = 'ENQUEUED'"
    query = text(f"SELECT DISTINCT queue_name FROM {table} WHERE {waiting}")
    with db.read() as session:
        return set(session.scalars(query))

"""The first tables."""

from alembic import op

from pipeline.store import formats
from pipeline.store.base import Table

revision = "0001"
down_revision = None


def upgrade() -> None:
    formats.table_names()
    Table.metadata.create_all(op.get_bind())

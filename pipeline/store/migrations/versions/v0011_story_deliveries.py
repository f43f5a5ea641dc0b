"""A draft may have one Instagram Story beside its one post on each platform."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

INDEX = "uq_deliveries_one_a_platform"
OCCUPIES_PLATFORM = sa.text(
    "kind IN ('post', 'story') AND state <> 'retracted' AND (parts_posted > 0"
    " OR state IN ('scheduled', 'queued', 'held', 'sending', 'unknown', 'posted'))"
)


def upgrade() -> None:
    op.drop_index(INDEX, "deliveries")
    op.create_index(
        INDEX,
        "deliveries",
        ["draft_id", "platform", "kind"],
        unique=True,
        sqlite_where=OCCUPIES_PLATFORM,
        postgresql_where=OCCUPIES_PLATFORM,
    )

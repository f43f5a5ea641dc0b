"""One person can have several drafts open."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    # A row counts for some seconds only, and an open page writes its own again.
    op.drop_table("visitors")
    op.create_table(
        "visitors",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("typist", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("draft_id", "typist", name="pk_visitors"),
    )

"""A model's verdict on each statement of a draft."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "statement_verdicts",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("statement_hash", sa.Text(), nullable=False),
        sa.Column("statement", sa.JSON(), nullable=False),
        sa.Column("judgement", sa.JSON()),
        sa.Column("being_asked", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_statement_verdicts_draft_id"),
        sa.PrimaryKeyConstraint(
            "draft_id", "source", "statement_hash", name="pk_statement_verdicts"
        ),
    )

"""The posts whose results are followed, and their readings."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "followed_posts",
        sa.Column("delivery_id", sa.Integer(), nullable=False),
        sa.Column("as_of", sa.DateTime(), nullable=False),
        sa.Column("platform", sa.String(32), nullable=False),
        sa.Column("post_id", sa.Text()),
        sa.Column("posted_at", sa.DateTime(), nullable=False),
        sa.Column("format", sa.String(32), nullable=False),
        sa.Column("topics", sa.JSON(), nullable=False),
        sa.Column("next_read_at", sa.DateTime()),
        sa.Column("taken_until", sa.DateTime()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["delivery_id"], ["deliveries.id"], name="fk_followed_posts_delivery_id"
        ),
        sa.PrimaryKeyConstraint("delivery_id", name="pk_followed_posts"),
    )
    op.create_index(
        "ix_followed_posts_platform_posted_at", "followed_posts", ["platform", "posted_at"]
    )
    op.create_index("ix_followed_posts_next_read_at", "followed_posts", ["next_read_at"])
    op.create_table(
        "readings",
        sa.Column("delivery_id", sa.Integer(), nullable=False),
        sa.Column("age", sa.String(32), nullable=False),
        sa.Column("age_seconds", sa.Integer(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.Column("views", sa.BigInteger()),
        sa.Column("likes", sa.BigInteger()),
        sa.Column("comments", sa.BigInteger()),
        sa.Column("shares", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["delivery_id"],
            ["followed_posts.delivery_id"],
            name="fk_readings_delivery_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("delivery_id", "age", name="pk_readings"),
    )
    op.create_index("ix_readings_read_at", "readings", ["read_at"])

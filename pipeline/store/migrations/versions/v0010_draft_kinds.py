"""A draft has no story, one, or several."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    if on_sqlite:  # it rebuilds the table, so other tables' rows lack their draft for a moment
        op.execute("PRAGMA defer_foreign_keys=on")
    with op.batch_alter_table("drafts", table_kwargs={"sqlite_autoincrement": True}) as drafts:
        drafts.add_column(sa.Column("kind", sa.String(32), nullable=False, server_default="story"))
        drafts.alter_column("story_id", existing_type=sa.Integer(), nullable=True)
    if on_sqlite:
        op.execute("PRAGMA defer_foreign_keys=off")
    # A drafted story can be picked for a round-up, so a pick that drafting left behind goes.
    op.execute(
        "UPDATE stories SET choice = 'open'"
        " WHERE choice = 'picked' AND id IN (SELECT story_id FROM drafts)"
    )
    op.create_table(
        "round_up_stories",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("story_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_round_up_stories_draft_id"),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"], name="fk_round_up_stories_story_id"),
        sa.PrimaryKeyConstraint("draft_id", "story_id", name="pk_round_up_stories"),
    )
    op.create_index("ix_round_up_stories_story_id", "round_up_stories", ["story_id"])

"""Kept texts gain a field, a reason and an owner. Rejections get a table."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

PARTS = {"research", "caption_x", "caption_ig", "image"}


def upgrade() -> None:
    op.add_column("kept_texts", sa.Column("field", sa.Text(), nullable=False, server_default=""))
    op.add_column("kept_texts", sa.Column("reason", sa.JSON()))
    op.add_column("kept_texts", sa.Column("typist", sa.Text()))
    op.add_column("kept_texts", sa.Column("passed_over_by", sa.Text()))
    op.add_column(
        "kept_texts", sa.Column("used", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # With no sign-in, nothing says which browser typed a text. Anyone can then pass it over.
    op.execute("UPDATE kept_texts SET typist = '' WHERE base IS NOT NULL")
    op.execute("UPDATE kept_texts SET typist = author WHERE typist = '' AND author LIKE '%@%'")

    rejections = op.create_table(
        "rejections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(32), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_rejections_draft_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rejections"),
    )
    op.create_index("ix_rejections_draft_id", "rejections", ["draft_id"])
    op.bulk_insert(
        rejections,
        [
            {"draft_id": draft_id, "part": part, "revision": number, "note": note, "by": "editor"}
            for draft_id, part, number, note in sorted(_standing_rejections())
        ],
    )


def _standing_rejections() -> set[tuple[int, str, int, str]]:
    """Only the tasks that carry a rejection's note say which parts it was about."""
    drafts = sa.table("drafts", sa.column("id"), sa.column("reviewer_note"))
    tasks = sa.table(
        "tasks", sa.column("draft_id"), sa.column("stage"), sa.column("order", sa.JSON())
    )
    query = (
        sa.select(drafts.c.id, drafts.c.reviewer_note, tasks.c.stage, tasks.c.order)
        .join_from(drafts, tasks, tasks.c.draft_id == drafts.c.id)
        .where(drafts.c.reviewer_note.is_not(None))
    )
    return {
        (draft_id, part, order["base_revision"], note)
        for draft_id, note, stage, order in op.get_bind().execute(query)
        if order["instruction"] == note
        for part in PARTS & {stage, *order["then"]}
    }

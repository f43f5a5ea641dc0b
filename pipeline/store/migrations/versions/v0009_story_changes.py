"""A story's change says how firm it is. Those found so far rested on wording alone."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

RELATIONS = {"Denied: {headline}": "denial", "Confirmed: {headline}": "confirmation"}


def upgrade() -> None:
    op.add_column("stories", sa.Column("change", sa.JSON()))
    columns = (sa.column(name, sa.JSON()) for name in ("changes", "change"))
    stories = sa.table("stories", sa.column("id"), sa.column("title"), *columns)
    connection = op.get_bind()
    for row in connection.execute(sa.select(stories)).all():
        if row.changes:
            first = row.changes[0]
            change = {
                "relation": RELATIONS.get(first["template"], "changed_fact"),
                "words": first["values"].get("headline", row.title),
                "established": False,
            }
            connection.execute(stories.update().where(stories.c.id == row.id).values(change=change))
    op.drop_column("stories", "changes")

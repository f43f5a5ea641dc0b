"""Each saved connection gets a row, and a source's address a sealed form.

Filling them takes the secret key, which may be wrong or missing today. So this only sets the work
aside, and `migrations/awaiting_key.py` does it once the right key is there.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "saved_connections",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_saved_connections"),
    )
    op.add_column("sources", sa.Column("sealed_address", sa.Text(), nullable=True))
    op.execute("UPDATE options SET name = 'awaiting_key:connections' WHERE name = 'settings'")
    op.execute(
        "INSERT INTO options (name, value) SELECT 'awaiting_key:addresses', 'true'"
        " WHERE EXISTS (SELECT 1 FROM sources) OR EXISTS (SELECT 1 FROM tasks)"
    )

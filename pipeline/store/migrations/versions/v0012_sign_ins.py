"""Sign-ins that live on the server, invitations, and the accounts that invitations bind."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    tables = {
        "sign_ins": (
            sa.Column("browser", sa.Text(), nullable=False),
            sa.Column("seen_at", sa.DateTime(), nullable=False),
            sa.Column("expires_at", sa.DateTime(), nullable=False),
        ),
        "invitations": (
            sa.Column("made_by", sa.Text()),
            sa.Column("expires_at", sa.DateTime(), nullable=False),
        ),
        "bound_accounts": (sa.Column("bound_at", sa.DateTime(), nullable=False),),
    }
    for name, columns in tables.items():
        op.create_table(
            name,
            sa.Column("hash", sa.Text(), nullable=False),
            sa.Column("email", sa.Text(), nullable=False),
            *columns,
            sa.PrimaryKeyConstraint("hash", name=f"pk_{name}"),
        )

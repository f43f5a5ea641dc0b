"""Ties each delivery to an account, and keeps the price that was approved."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "identities",
        sa.Column("platform", sa.String(32), nullable=False),
        sa.Column("credential", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Text()),
        sa.Column("username", sa.Text()),
        sa.Column("expected", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "credential", name="pk_identities"),
    )
    op.add_column("accounts", sa.Column("credential", sa.Text()))
    op.add_column("deliveries", sa.Column("credential", sa.Text()))
    op.add_column("deliveries", sa.Column("price", sa.Double()))
    op.add_column(
        "deliveries",
        sa.Column("awaits_account", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    for platform in ("x", "instagram"):
        _bind(platform)


def _bind(platform: str) -> None:
    """To the account connected in Settings, or else to the environment's, which is not stored."""

    def run(statement: str, **values: object) -> sa.CursorResult[tuple[object, ...]]:
        return op.get_bind().execute(sa.text(statement), {"platform": platform, **values})

    connected = "platform = :platform AND origin = 'page'"
    account = run(f"SELECT user_id, username FROM accounts WHERE {connected}").first()
    latest = run(
        "SELECT to_outbox FROM deliveries JOIN drafts ON drafts.id = draft_id"
        " WHERE platform = :platform AND NOT sample ORDER BY deliveries.id DESC LIMIT 1"
    ).first()
    credential = secrets.token_hex(16) if account else "unseen"
    run(f"UPDATE accounts SET credential = :credential WHERE {connected}", credential=credential)
    bound = run(
        "UPDATE deliveries SET credential = :credential"
        " WHERE platform = :platform AND NOT to_outbox",
        credential=credential,
    )
    if account or bound.rowcount:
        run(
            "INSERT INTO identities VALUES (:platform, :credential, :id, :name, :expected)",
            credential=credential,
            id=account.user_id if account else None,
            name=account.username if account else None,
            expected=account is None and latest is not None and not latest.to_outbox,
        )

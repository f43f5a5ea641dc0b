"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

OCCUPIES_PLATFORM = sa.text(
    "kind = 'post' AND state <> 'retracted' AND (parts_posted > 0"
    " OR state IN ('scheduled', 'queued', 'held', 'sending', 'unknown', 'posted'))"
)


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("platform", sa.String(32), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("access_token", sa.Text()),
        sa.Column("refresh_token", sa.Text()),
        sa.Column("user_id", sa.Text()),
        sa.Column("username", sa.Text()),
        sa.Column("api_url", sa.Text()),
        sa.Column("issued_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime()),
        sa.Column("refreshing_until", sa.DateTime()),
        sa.Column("renewal_tried_at", sa.DateTime()),
        sa.Column("renewal_error", sa.JSON()),
        sa.Column("refused_at", sa.DateTime()),
        sa.Column("tested_at", sa.DateTime()),
        sa.Column("quota_used", sa.Integer()),
        sa.Column("quota_total", sa.Integer()),
        sa.Column("quota_read_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("platform", "origin", name="pk_accounts"),
    )
    op.create_table(
        "agent_attempts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("draft_id", sa.Integer()),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("prompt_version", sa.Text(), nullable=False),
        sa.Column("input_hash", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("fault", sa.Text()),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_agent_attempts"),
    )
    op.create_index("ix_agent_attempts_at", "agent_attempts", ["at"])
    op.create_table(
        "blobs",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("stored_at", sa.DateTime(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_blobs"),
    )
    op.create_table(
        "charges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("draft_id", sa.Integer()),
        sa.Column("dollars", sa.Double(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_charges"),
    )
    op.create_index("ix_charges_at", "charges", ["at"])
    op.create_index("ix_charges_draft_id", "charges", ["draft_id"])
    op.create_table(
        "notices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("message", sa.JSON(), nullable=False),
        sa.Column("link", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("reached", sa.JSON(), nullable=False),
        sa.Column("tried_at", sa.DateTime()),
        sa.Column("error", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
        sa.UniqueConstraint("key", name="uq_notices_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_notices_tried_at", "notices", ["tried_at"])
    op.create_table(
        "options",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_options"),
    )
    op.create_table(
        "publishing_pause",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("paused_by", sa.Text(), nullable=False),
        sa.Column("paused_at", sa.DateTime(), nullable=False),
        sa.Column("awaits_comparison", sa.Boolean(), nullable=False),
        sa.Column("known_until", sa.DateTime()),
        sa.Column("compared_at", sa.DateTime()),
        sa.Column("comparison_error", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_publishing_pause"),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("started_by", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
    )
    op.create_index("ix_runs_started_at", "runs", ["started_at"])
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("tier", sa.JSON(), nullable=False),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("cursor", sa.JSON(), nullable=False),
        sa.Column("item_ids", sa.JSON(), nullable=False),
        sa.Column("last_attempt", sa.DateTime()),
        sa.Column("last_success", sa.DateTime()),
        sa.Column("new_count", sa.Integer(), nullable=False),
        sa.Column("error", sa.JSON()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("rest_until", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_sources"),
        sa.UniqueConstraint("address", name="uq_sources_address"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "stories",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.Column("news_at", sa.DateTime(), nullable=False),
        sa.Column("profile", sa.JSON(), nullable=False),
        sa.Column("rating", sa.JSON()),
        sa.Column("novelty", sa.String(32), nullable=False),
        sa.Column("related_id", sa.Integer()),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("changed_at", sa.DateTime()),
        sa.Column("choice", sa.String(32), nullable=False),
        sa.Column("own_title", sa.Boolean(), nullable=False),
        sa.Column("own_summary", sa.Boolean(), nullable=False),
        sa.Column("title_version", sa.Integer(), nullable=False),
        sa.Column("summary_version", sa.Integer(), nullable=False),
        sa.Column("recovered", sa.Boolean(), nullable=False),
        sa.Column("touched_by", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_stories"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_stories_choice_news_at", "stories", ["choice", "news_at"])
    op.create_index("ix_stories_news_at", "stories", ["news_at"])
    op.create_index("ix_stories_related_id", "stories", ["related_id"])
    op.create_index("ix_stories_updated_at", "stories", ["updated_at"])
    op.create_table(
        "visitors",
        sa.Column("tab", sa.Text(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("tab", name="pk_visitors"),
    )
    op.create_index("ix_visitors_draft_id", "visitors", ["draft_id"])
    op.create_table(
        "workers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.Column("stopped", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
    op.create_table(
        "x_logins",
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("verifier", sa.Text()),
        sa.Column("redirect_uri", sa.Text(), nullable=False),
        sa.Column("started_by", sa.Text(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("error", sa.JSON()),
        sa.PrimaryKeyConstraint("state", name="pk_x_logins"),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("story_id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("sample", sa.Boolean(), nullable=False),
        sa.Column("urgency", sa.Double(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("reviewer_note", sa.Text()),
        sa.Column("discarded", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"], name="fk_drafts_story_id"),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sa.UniqueConstraint("story_id", name="uq_drafts_story_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_drafts_created_at", "drafts", ["created_at"])
    op.create_index("ix_drafts_run_id", "drafts", ["run_id"])
    op.create_index("ix_drafts_state_updated_at", "drafts", ["state", "updated_at"])
    op.create_table(
        "items",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("raw", sa.JSON(), nullable=False),
        sa.Column("first_seen", sa.DateTime(), nullable=False),
        sa.Column("story_id", sa.Integer()),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("guid_key", sa.Text()),
        sa.Column("changed_at", sa.DateTime()),
        sa.Column("title_version", sa.Integer(), nullable=False),
        sa.Column("content_version", sa.Integer(), nullable=False),
        sa.Column("unedited", sa.JSON()),
        sa.ForeignKeyConstraint(["story_id"], ["stories.id"], name="fk_items_story_id"),
        sa.PrimaryKeyConstraint("id", name="pk_items"),
        sa.UniqueConstraint("key", name="uq_items_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_items_changed_at", "items", ["changed_at"])
    op.create_index("ix_items_first_seen", "items", ["first_seen"])
    op.create_index("ix_items_guid_key", "items", ["guid_key"])
    op.create_index("ix_items_story_id", "items", ["story_id"])
    op.create_table(
        "approvals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("approver", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_approvals_draft_id"),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
    )
    op.create_index("ix_approvals_draft_id", "approvals", ["draft_id"])
    op.create_table(
        "editor_reports",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(32), nullable=False),
        sa.Column("caption_hash", sa.Text(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_editor_reports_draft_id"),
        sa.PrimaryKeyConstraint("draft_id", "part", "caption_hash", name="pk_editor_reports"),
    )
    op.create_table(
        "item_readings",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("pasted", sa.Boolean(), nullable=False),
        sa.Column("seen_change", sa.DateTime()),
        sa.Column("made_from", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary()),
        sa.Column("kinds", sa.JSON()),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name="fk_item_readings_item_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("item_id", name="pk_item_readings"),
    )
    op.create_index("ix_item_readings_at", "item_readings", ["at"])
    op.create_table(
        "kept_texts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(32), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("base", sa.Integer()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("resolved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_kept_texts_draft_id"),
        sa.PrimaryKeyConstraint("id", name="pk_kept_texts"),
    )
    op.create_index("ix_kept_texts_draft_id", "kept_texts", ["draft_id"])
    op.create_table(
        "overrides",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_overrides_draft_id"),
        sa.PrimaryKeyConstraint("draft_id", "revision", "key", name="pk_overrides"),
    )
    op.create_table(
        "revisions",
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("part", sa.String(32)),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("by_hand", sa.Boolean(), nullable=False),
        sa.Column("typed", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_revisions_draft_id"),
        sa.PrimaryKeyConstraint("draft_id", "number", name="pk_revisions"),
    )
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("draft_id", sa.Integer()),
        sa.Column("stage", sa.String(32), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("order", sa.JSON(), nullable=False),
        sa.Column("workflow_id", sa.Text(), nullable=False),
        sa.Column("replaced", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("steps_done", sa.Integer(), nullable=False),
        sa.Column("steps_total", sa.Integer(), nullable=False),
        sa.Column("input_hash", sa.Text()),
        sa.Column("output_hash", sa.Text()),
        sa.Column("output", sa.JSON()),
        sa.Column("error", sa.JSON()),
        sa.Column("outage", sa.Boolean(), nullable=False),
        sa.Column("produced", sa.Integer(), nullable=False),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("finished_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_tasks_draft_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_tasks_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_tasks"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tasks_draft_id", "tasks", ["draft_id"])
    op.create_index("ix_tasks_finished_at", "tasks", ["finished_at"])
    op.create_index("ix_tasks_run_id", "tasks", ["run_id"])
    op.create_index("ix_tasks_stage_state_finished_at", "tasks", ["stage", "state", "finished_at"])
    op.create_index("ix_tasks_state", "tasks", ["state"])
    op.create_table(
        "deliveries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("approval_id", sa.Integer(), nullable=False),
        sa.Column("platform", sa.String(32), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("error", sa.JSON()),
        sa.Column("parcel", sa.JSON(), nullable=False),
        sa.Column("to_outbox", sa.Boolean(), nullable=False),
        sa.Column("card_name", sa.Text()),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("event_at", sa.DateTime()),
        sa.Column("charge_id", sa.Integer()),
        sa.Column("progress", sa.JSON(), nullable=False),
        sa.Column("parts_posted", sa.Integer(), nullable=False),
        sa.Column("post_url", sa.Text()),
        sa.Column("marked_by", sa.Text()),
        sa.Column("retracted_by", sa.Text()),
        sa.Column("retraction_reason", sa.Text()),
        sa.Column("wake_at", sa.DateTime()),
        sa.Column("owner", sa.Text()),
        sa.Column("owned_until", sa.DateTime()),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("setbacks", sa.Integer(), nullable=False),
        sa.Column("sending_at", sa.DateTime()),
        sa.Column("doubt", sa.JSON()),
        sa.Column("resent", sa.Boolean(), nullable=False),
        sa.Column("held_by_pause", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("decided_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("settled_at", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["approval_id"], ["approvals.id"], name="fk_deliveries_approval_id"
        ),
        sa.ForeignKeyConstraint(["charge_id"], ["charges.id"], name="fk_deliveries_charge_id"),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_deliveries_draft_id"),
        sa.PrimaryKeyConstraint("id", name="pk_deliveries"),
        sa.UniqueConstraint("card_name", name="uq_deliveries_card_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_deliveries_changed_at", "deliveries", ["changed_at"])
    op.create_index("ix_deliveries_draft_id", "deliveries", ["draft_id"])
    op.create_index("ix_deliveries_settled_at", "deliveries", ["settled_at"])
    op.create_index("ix_deliveries_state_due_at", "deliveries", ["state", "due_at"])
    op.create_index("ix_deliveries_wake_at", "deliveries", ["wake_at"])
    op.create_index(
        "uq_deliveries_one_a_platform",
        "deliveries",
        ["draft_id", "platform"],
        unique=True,
        sqlite_where=OCCUPIES_PLATFORM,
        postgresql_where=OCCUPIES_PLATFORM,
    )
    op.create_table(
        "manual_tasks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("draft_id", sa.Integer(), nullable=False),
        sa.Column("platform", sa.String(32), nullable=False),
        sa.Column("deletes", sa.Integer()),
        sa.Column("instruction", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("post_url", sa.Text()),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("done_by", sa.Text()),
        sa.Column("done_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["deletes"], ["deliveries.id"], name="fk_manual_tasks_deletes"),
        sa.ForeignKeyConstraint(["draft_id"], ["drafts.id"], name="fk_manual_tasks_draft_id"),
        sa.PrimaryKeyConstraint("id", name="pk_manual_tasks"),
    )
    op.create_index("ix_manual_tasks_done_at", "manual_tasks", ["done_at"])
    op.create_index("ix_manual_tasks_draft_id", "manual_tasks", ["draft_id"])

"""Gives each delivery a history, written from what it had stored, and ties tasks to posts."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Event = dict[str, Any]

CANCELLED_BY_NAME = "{name} cancelled it."
STORY_TAKEN_DOWN = "The story was taken down."
ASKS_FOR_NOTICE = "Post this notice in the {platform} app."
EVENT_OF_STATE = {
    "held": "held",
    "failed": "failed",
    "unknown": "unsure",
    "outbox": "outbox",
    "cancelled": "cancelled",
}


def upgrade() -> None:
    events = op.create_table(
        "delivery_events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("delivery_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("at", sa.DateTime()),
        sa.Column("person", sa.Text()),
        sa.Column("cause", sa.JSON(none_as_null=True)),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["delivery_id"], ["deliveries.id"], name="fk_delivery_events_delivery_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_delivery_events"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_delivery_events_delivery_id", "delivery_events", ["delivery_id"])
    op.add_column(
        "deliveries", sa.Column("dropped", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("deliveries", sa.Column("corrections_due", sa.JSON()))
    op.add_column("deliveries", sa.Column("before_mark", sa.JSON()))
    op.add_column("manual_tasks", sa.Column("delivery_id", sa.Integer()))
    op.add_column("manual_tasks", sa.Column("kind", sa.String(32)))

    _fill(events)

    with op.batch_alter_table("manual_tasks") as tasks:
        tasks.drop_constraint("fk_manual_tasks_deletes", type_="foreignkey")
        tasks.drop_column("deletes")
        tasks.alter_column("delivery_id", nullable=False)
        tasks.alter_column("kind", nullable=False)
        tasks.create_foreign_key(
            "fk_manual_tasks_delivery_id", "deliveries", ["delivery_id"], ["id"]
        )
        tasks.create_index("ix_manual_tasks_delivery_id", ["delivery_id"])


def _fill(events: sa.Table) -> None:
    connection, stored = op.get_bind(), sa.MetaData()
    deliveries, approvals, tasks, drafts = (
        sa.Table(name, stored, autoload_with=connection)
        for name in ("deliveries", "approvals", "manual_tasks", "drafts")
    )
    query = sa.select(deliveries, approvals.c.approver, approvals.c.revision).join(approvals)
    of_draft: dict[int, list[Any]] = defaultdict(list)
    for row in connection.execute(query.order_by(deliveries.c.id)):
        of_draft[row.draft_id].append(row)

    tasks_of: dict[int, list[Any]] = defaultdict(list)
    for task in connection.execute(sa.select(tasks).order_by(tasks.c.id)).all():
        post, kind = _post_of(task, of_draft[task.draft_id]), _kind_of(task)
        tasks_of[post.id].append(task)
        changes = {"delivery_id": post.id, "kind": kind}
        if kind == "correction" and post.state == "retracted" and not task.done_at:
            changes["done_at"] = post.settled_at  # a post that is gone needs no correction
        connection.execute(tasks.update().where(tasks.c.id == task.id).values(changes))

    dated: list[tuple[datetime, Event]] = []
    for draft_id, siblings in of_draft.items():
        for row in siblings:
            history = _in_order(list(_history(row, siblings, tasks_of[row.id])))
            dated += history
            changes = _changes(row, [event for _, event in history])
            connection.execute(deliveries.update().where(deliveries.c.id == row.id).values(changes))
        if change := _change_of_state(siblings):
            was = (drafts.c.id == draft_id) & (drafts.c.state == change[0]) & ~drafts.c.discarded
            connection.execute(drafts.update().where(was).values(state=change[1]))
    op.bulk_insert(events, [event for _, event in sorted(dated, key=lambda pair: pair[0])])


def _kind_of(task: Any) -> str:
    if task.deletes:
        return "deletion"
    return "notice" if task.instruction["template"] == ASKS_FOR_NOTICE else "correction"


def _post_of(task: Any, siblings: list[Any]) -> Any:
    if task.deletes:
        return next(row for row in siblings if row.id == task.deletes)
    posts = [row for row in siblings if row.platform == task.platform and row.kind == "post"]
    earlier = [row for row in posts if row.parts_posted and row.created_at <= task.created_at]
    return (earlier or posts)[-1]


def _history(row: Any, siblings: list[Any], tasks: list[Any]) -> Iterator[Event]:
    def event(kind: str, at: datetime | None, person: str | None = None, **more: Any) -> Event:
        blank = {"cause": None, "text": "", "due_at": None}
        return {"delivery_id": row.id, "kind": kind, "at": at, "person": person} | blank | more

    yield event("approved", row.created_at, row.approver)
    if row.state == "scheduled":
        yield event("scheduled", row.changed_at, due_at=row.due_at)
    if row.parts_posted and row.marked_by:
        yield event("marked", _went_live(row), row.marked_by, text=row.post_url or "")
    elif row.parts_posted:
        yield event("posted" if _is_whole(row) else "part_posted", _went_live(row))
    if _template(row) == CANCELLED_BY_NAME:
        yield event("cancelled", row.changed_at, row.error["values"]["name"])
    elif row.state in EVENT_OF_STATE and not row.retracted_by:
        yield event(EVENT_OF_STATE[row.state], row.changed_at, cause=row.error)
    for reply in siblings:
        if reply.kind == "correction" and reply.parcel["reply_to"] in row.progress["post_ids"]:
            text = "\n\n".join(reply.parcel["parts"])
            yield event("correction_approved", reply.created_at, reply.approver, text=text)
            if _is_whole(reply):
                yield event("corrected", _went_live(reply), reply.approver, text=text)
    for task in (each for each in tasks if _kind_of(each) == "correction"):
        yield event("correction_approved", task.created_at, task.created_by, text=task.text)
        if task.done_at:
            yield event("corrected", task.done_at, task.done_by, text=task.text)
    if row.retracted_by:
        asked_at = None if row.state == "retracted" else row.settled_at
        yield event("takedown_asked", asked_at, row.retracted_by, text=row.retraction_reason)
    deleted_by = None
    for task in tasks:
        if _kind_of(task) == "deletion":
            yield event("takedown_refused", task.created_at, cause=task.instruction)
            deleted_by = task.done_by
        elif _kind_of(task) == "notice" and task.done_at:
            yield event("notice_posted", task.done_at, task.done_by, text=task.text)
    if row.state == "retracted":
        yield event("taken_down", row.settled_at, deleted_by)


def _in_order(history: list[Event]) -> list[tuple[datetime, Event]]:
    """With a time to sort by. An event whose own was not kept stays after those before it."""
    dated, latest = [], history[0]["at"]
    for event in history:
        dated.append((event["at"] or latest, event))
        latest = max(latest, dated[-1][0])
    return dated


def _went_live(row: Any) -> datetime | None:
    """A takedown wrote over `settled_at`, which leaves the time of the publishing request."""
    at: datetime | None = None
    if _is_whole(row):
        at = row.sending_at if row.retracted_by else row.settled_at
    return at


def _changes(row: Any, history: list[Event]) -> dict[str, Any]:
    words = {each.casefold() for e in history for each in (e["person"], e["text"]) if each}
    changes = {
        "search_text": "\n".join([row.search_text, *sorted(words)]),
        "dropped": _is_dropped(row),
    }
    if row.to_outbox and history[-1]["kind"] == "marked":
        changes["before_mark"] = {"state": "outbox", "revision": row.revision}
    return changes


def _change_of_state(siblings: list[Any]) -> tuple[str, str] | None:
    """A draft is partly published only while one of its posts is still owed."""
    latest = {row.platform: row for row in siblings if row.kind == "post"}.values()
    rest = [row for row in latest if row.state != "posted"]
    if all(_is_dropped(row) for row in rest):
        return "partly_published", "published"
    by_hand = any(row.to_outbox and row.state == "posted" for row in latest)
    if by_hand and any(row.state == "outbox" for row in rest):
        return "published", "partly_published"
    return None


def _is_whole(row: Any) -> bool:
    return bool(row.parts_posted >= len(row.parcel["parts"]))


def _is_dropped(row: Any) -> bool:
    return _template(row) in (CANCELLED_BY_NAME, STORY_TAKEN_DOWN)


def _template(row: Any) -> str | None:
    return row.error["template"] if row.error else None

"""Clears away what has grown old. Drafts, approvals, posts and their sources are never touched."""

import shutil
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import aliased

from core.results.learning import REMEMBERED_FOR
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.notices import LASTING
from pipeline.store.attempts import AgentAttempt
from pipeline.store.batches import batches
from pipeline.store.blobs import Blob
from pipeline.store.delivery_tables import Approval
from pipeline.store.drafts import Draft, Revision
from pipeline.store.notice_log import Notice
from pipeline.store.post_results import Reading
from pipeline.store.reviews import Visitor
from pipeline.store.tasks import Run, Task

WORKFLOWS_KEPT = timedelta(days=7)
AT_ONCE = 500


def apply_daily(room: Newsroom) -> None:
    """The day is noted in the data folder, since each machine has files of its own to clear."""
    today, marker = room.now().date().isoformat(), room.home / "retention-day"
    if not marker.exists() or marker.read_text() != today:
        apply(room)
        marker.write_text(today)


def apply(room: Newsroom) -> None:
    before = room.now() - timedelta(days=room.preferences().retention_days)
    _clear_files(room, before)  # first, since deleting rows itself takes room on the disk
    screening.forget(room, before)
    with room.db.write() as session:
        session.execute(delete(Task).where(Task.finished_at < before))
        in_use = exists().where(Task.run_id == Run.id) | exists().where(Draft.run_id == Run.id)
        session.execute(delete(Run).where(Run.started_at < before, ~in_use))
        session.execute(delete(AgentAttempt).where(AgentAttempt.at < before))
        session.execute(
            delete(Notice).where(Notice.created_at < before, ~Notice.key.startswith(LASTING))
        )
        session.execute(delete(Visitor).where(Visitor.seen_at < room.now() - timedelta(days=1)))
    _thin_readings(room, min(before, room.now() - REMEMBERED_FOR))
    _drop_replaced_cards(room, before)
    _forget_workflows(room, room.now() - WORKFLOWS_KEPT)


def _thin_readings(room: Newsroom, before: datetime) -> None:
    """A post keeps its last figures for ever."""
    later = aliased(Reading)
    overtaken = exists().where(
        later.delivery_id == Reading.delivery_id, later.read_at > Reading.read_at
    )
    with room.db.write() as session:
        session.execute(delete(Reading).where(Reading.read_at < before, overtaken))


def _drop_replaced_cards(room: Newsroom, before: datetime) -> None:
    """Only the drawn file goes. Its words and art stay, so restoring it draws it again."""
    approved = exists().where(Approval.draft_id == Draft.id, Approval.revision == Revision.number)
    query = select(Revision.content, (Draft.revision == Revision.number) | approved).join(Draft)
    drawn, needed = set[str](), set[str]()
    # Not with JSON operators: on Postgres, one NUL in any revision would fail them for good.
    with room.db.read() as session:
        for content, is_needed in session.execute(query.execution_options(yield_per=AT_ONCE)):
            (needed if is_needed else drawn).update(card.jpeg for card in content.pictures)
    for batch in batches(list(drawn - needed), AT_ONCE):
        # A card comes back into use only by being put again, so the time also settles any race.
        with room.db.write() as session:
            session.execute(delete(Blob).where(Blob.hash.in_(batch), Blob.stored_at < before))


def _clear_files(room: Newsroom, before: datetime) -> None:
    for run in room.home.glob("runs/*/"):
        if run.stat().st_mtime < before.timestamp():
            shutil.rmtree(run, ignore_errors=True)
    for card in room.home.glob("cards/*.jpg"):  # copies, which the command line makes again
        if card.stat().st_mtime < before.timestamp():
            card.unlink(missing_ok=True)
    room.cache.drop_expired()


def _forget_workflows(room: Newsroom, before: datetime) -> None:
    while ended := room.jobs.client.list_workflows(
        status=["SUCCESS", "ERROR", "CANCELLED"],
        end_time=before.isoformat(),
        limit=AT_ONCE,
        load_input=False,
        load_output=False,
    ):
        room.jobs.client.delete_workflows([each.workflow_id for each in ended])

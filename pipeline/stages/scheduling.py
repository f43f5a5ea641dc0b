"""Starts runs and puts their tasks on the queues."""

import secrets
from collections.abc import Collection

from sqlalchemy.orm import Session

from core.contracts.base import Part, Stage
from core.contracts.drafts import DraftContent, DraftKind
from core.contracts.work import OPEN_STATES, UNDER_WAY, TaskOrder, TaskState
from core.draft_rules import made_after
from pipeline.drafts import draft_state
from pipeline.news import screening
from pipeline.newsroom import Newsroom
from pipeline.runs import run_files
from pipeline.store import drafts, tasks
from pipeline.store.database import lock
from pipeline.store.drafts import Draft, Revision
from pipeline.store.tasks import Run, Task

AUTOMATIC = "Warta"  # who started what nobody asked for


def new_salt() -> str:
    return secrets.token_hex(8)


def new_run(room: Newsroom, session: Session, by: str) -> str:
    now = room.now()
    run = Run(id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}", started_by=by, started_at=now)
    session.add(run)
    session.flush()
    return run.id


def add(
    room: Newsroom,
    session: Session,
    run_id: str,
    stage: Stage,
    order: TaskOrder,
    draft: Draft | None = None,
) -> None:
    task = Task(
        run_id=run_id,
        draft_id=draft and draft.id,
        stage=stage,
        state=TaskState.PAUSED,
        order=order,
        queued_at=room.now(),
    )
    for earlier in tasks.still_open(session, draft.id) if draft else ():
        if earlier.part == task.part:
            abort(room, earlier)
            earlier.replaced = True
            # The parts that were waiting for it now wait for this one.
            waiting = {
                "then": task.order.then | earlier.order.then,
                "together": task.order.together or earlier.order.together,
                "carousel": task.order.carousel or earlier.order.carousel,
            }
            task.order = order.model_copy(update=waiting)
    session.add(task)
    session.flush()
    if not tasks.get_run(session, run_id).paused:
        enqueue(room, session, task)
    run_files.rewrite_after_commit(room, session, run_id)


def enqueue(room: Newsroom, session: Session, task: Task) -> None:
    """A new workflow id also fences off any earlier workflow that still holds the task."""
    task.state, task.error, task.finished_at = TaskState.QUEUED, None, None
    task.queued_at = room.now()
    task.workflow_id = f"task-{task.id}-{new_salt()}"
    room.jobs.enqueue(
        session, "task", task.id, task.workflow_id, queue=task.stage.value, key=task.workflow_id
    )


def held(session: Session, task_id: int, workflow_id: str) -> Task | None:
    """The task, locked, unless it has since been finished, paused, aborted or queued anew."""
    if (task := session.get(Task, task_id)) is None:
        return None
    if task.draft_id:
        drafts.get(session, task.draft_id, lock=True)  # always the draft first, or locks cross
    session.refresh(task, with_for_update=True)
    is_open = task.state in UNDER_WAY
    return task if is_open and task.workflow_id == workflow_id else None


def end_spent_pause(session: Session, run_id: str) -> None:
    """A run that finished while pausing must not hold back a later rerun."""
    run = tasks.get_run(session, run_id)
    if run.paused and not any(t.state in OPEN_STATES for t in tasks.of_run(session, run_id)):
        run.paused = False


def abort(room: Newsroom, task: Task) -> None:
    task.state, task.finished_at = TaskState.ABORTED, room.now()


def make_parts(
    room: Newsroom, session: Session, draft: Draft, parts: Collection[Part], order: TaskOrder
) -> None:
    """Starts each part that waits for none of the others. The rest follow from those."""
    wanted = frozenset(parts)
    waiting = {later for part in wanted for later in made_after(part)}
    for part in sorted(wanted - waiting, key=list(Part).index):
        then = wanted & made_after(part)
        add(
            room, session, draft.run_id, Stage(part), order.model_copy(update={"then": then}), draft
        )
    draft_state.refresh(room, session, draft)


def draft_story(
    room: Newsroom, session: Session, run_id: str, story_id: int, *, carousel: bool = False
) -> Draft:
    """A story has one draft, however often it is asked for."""
    lock(session, "new drafts")
    if draft := drafts.of_story(session, story_id):
        return draft
    story = screening.material(session, story_id)
    draft = Draft(
        kind=DraftKind.STORY,
        story_id=story_id,
        run_id=run_id,
        title=story.title,
        sample=story.sample,
    )
    open_draft(room, session, draft, story.score)
    make_parts(
        room, session, draft, list(Part), TaskOrder(asked_at=draft.created_at, carousel=carousel)
    )
    return draft


def open_draft(
    room: Newsroom,
    session: Session,
    draft: Draft,
    score: float,
    content: DraftContent | None = None,
) -> None:
    """Stores a new draft of any kind with its first, empty revision. `score` is from 0 to 1."""
    now = draft.created_at = draft.updated_at = room.now()
    draft.urgency = score + now.timestamp() / 86400  # a day's age weighs as much as the whole score
    session.add(draft)
    session.flush()
    session.add(
        Revision(
            draft_id=draft.id,
            number=1,
            author=AUTOMATIC,
            by_hand=False,
            created_at=now,
            content=content or DraftContent(),
        )
    )

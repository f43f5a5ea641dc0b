"""What a stage is handed, and what it hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

import structlog
from pydantic import BaseModel
from pydantic_core import to_json
from sqlalchemy import update
from sqlalchemy.orm import Session

from agents.shared.prompting import shipped_prompts
from core.contracts.base import ModelAgent, Part
from core.contracts.drafts import DraftContent
from core.contracts.models import Attempt, Writer
from core.contracts.work import TaskOrder
from core.draft_rules import MADE_FROM, with_value
from core.messages import Message, WartaError, msg
from core.text.hashing import digest
from pipeline.drafts import set_aside
from pipeline.drafts.revisions import brief_of, changes_since, revise
from pipeline.newsroom import Newsroom
from pipeline.spending import metered_writer
from pipeline.stages import scheduling
from pipeline.store import deliveries, drafts
from pipeline.store.attempts import AgentAttempt
from pipeline.store.drafts import Draft
from pipeline.store.tasks import Task

Result = TypeVar("Result", bound=BaseModel)

BUILT_IN = "built-in"
PAYLOAD_LIMIT_BYTES = 2**20

log = structlog.get_logger()


@dataclass(frozen=True)
class Outcome:
    output: object  # for the run's files: a contract or JSON values, without image bytes
    save: Callable[[Session], None]  # runs in the transaction that ends the task
    error: WartaError | None = None  # the task has failed, but `save` still runs
    produced: int = 1
    set_aside: Callable[[Session], None] | None = None  # runs instead if the task was aborted


class Work:
    def __init__(self, room: Newsroom, task: Task) -> None:
        self.room = room
        self.task = task
        self.order = task.order
        self.preferences = room.preferences()
        self.input_hash: str | None = None

    @property
    def today(self) -> date:
        return self.room.today(self.preferences)

    def writer(self, agent: ModelAgent) -> Writer | None:
        return metered_writer.writer_for(self.room, agent, self.order.salt, self.task.draft_id)

    def log_attempt(self, attempt: Attempt) -> None:
        with self.room.db.write() as session:
            session.add(
                AgentAttempt(at=self.room.now(), draft_id=self.task.draft_id, **dict(attempt))
            )

    def progress(self, done: int, total: int) -> None:
        with self.room.db.write() as session:
            task = update(Task).where(Task.id == self.task.id)
            session.execute(task.values(steps_done=done, steps_total=total))

    def admit(self, payload: object) -> str:
        """Hashes the stage's input, and refuses one past the limit."""
        self.input_hash, size = digest(payload), len(to_json(payload, bytes_mode="base64"))
        if size > PAYLOAD_LIMIT_BYTES:
            log.warning("guard fired", hash=self.input_hash, cause=f"payload of {size} bytes")
            raise WartaError(
                msg(
                    "The input is {size} KB, and a stage takes at most {limit} KB. Shorten it.",
                    size=size // 1024,
                    limit=PAYLOAD_LIMIT_BYTES // 1024,
                )
            )
        return self.input_hash

    def once(
        self, payload: object, writer: Writer | None, kind: type[Result], make: Callable[[], Result]
    ) -> Result:
        """Admits `payload`, then skips `make` if the same input, prompts and model are done."""
        model = writer.model if writer else BUILT_IN
        prompts = shipped_prompts()
        key = digest(self.task.stage, self.admit(payload), model, prompts, self.order.salt)
        if result := self.room.cache.get(key, kind):
            log.info("guard fired", hash=self.input_hash, cause="already done")
            return result
        result = make()
        self.room.cache.put(key, result, metered_writer.KEEP_DAYS)
        return result


class DraftWork(Work):
    """Work on one draft. `draft`, `content` and `brief` are as they were when it began."""

    def __init__(self, room: Newsroom, task: Task) -> None:
        super().__init__(room, task)
        with room.db.read() as session:
            self.draft = drafts.get(session, task.draft_id or 0)
            self.content = drafts.content(session, self.draft)
            self.brief = brief_of(session, self.content)
            self.story_ids = drafts.story_ids(session, self.draft)

    @property
    def wanted_stories(self) -> list[int]:
        only = self.order.only
        return [each for each in self.story_ids if only is None or each in only]

    def locked(self, session: Session) -> Draft:
        return drafts.get(session, self.draft.id, lock=True)

    def is_approved(self, session: Session) -> bool:
        asked_at = self.order.asked_at or self.task.queued_at
        return deliveries.approved_since(session, self.draft.id, asked_at)

    def is_taken_over(self, session: Session, part: Part) -> bool:
        """A person has approved the draft, or edited this part, since the work was asked for."""
        edits = changes_since(session, self.locked(session), part, self.order.base_revision)
        return self.is_approved(session) or any(revision.by_hand for revision in edits)

    def put(
        self,
        session: Session,
        part: Part,
        change: Callable[[DraftContent], DraftContent],
        *,
        author: str,
        by_hand: bool = False,
        notes: Sequence[Message] = (),
    ) -> None:
        draft = self.locked(session)
        content = change(drafts.content(session, draft))
        source = MADE_FROM.get(part)
        revise(
            self.room,
            session,
            draft,
            part,
            content.model_copy(update={"notes": {**content.notes, part: list(notes)}}),
            author=author,
            by_hand=by_hand,
            # A card that was read together with the caption needs no remaking for its rework.
            remade=self.order.round == 1,
            outdated=bool(source and changes_since(session, draft, source, self.draft.revision)),
        )

    def set_aside(
        self, session: Session, part: Part, value: object, author: str, notes: Sequence[Message]
    ) -> None:
        """Keeps a model's result that cannot go into the draft. The built-in rules cost nothing."""
        log.info("late result set aside", part=part)
        if author != BUILT_IN:
            noted = self.content.model_copy(update={"notes": {part: list(notes)}})
            content = with_value(noted, part, value)
            set_aside.add(self.room, session, self.locked(session), part, content, author)

    def carry_on(self, session: Session) -> None:
        """Starts the parts that were waiting for this one."""
        shared = {"salt", "instruction", "asked_at", "base_revision", "carousel"}
        order = TaskOrder(**self.order.model_dump(include=shared))
        if not self.is_approved(session):
            scheduling.make_parts(self.room, session, self.locked(session), self.order.then, order)

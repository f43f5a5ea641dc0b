"""The gate's other answers: override a finding, send parts back, or discard the draft."""

from collections.abc import Collection

import structlog

from core.contracts.base import Part, Platform
from core.messages import WartaError, msg
from core.text.typed_values import read_text
from pipeline.drafts import blockers, draft_state, fact_checks, withdrawal
from pipeline.drafts.blockers import UNCHECKED, Blocker
from pipeline.drafts.checks import has_fact_checker
from pipeline.newsroom import Newsroom
from pipeline.publishing import plans
from pipeline.stages import scheduling
from pipeline.stages.remaking import MAX_INSTRUCTION_CHARACTERS, Seen, remake, require_as_seen
from pipeline.store import drafts, tasks
from pipeline.store.reviews import Override, Rejection

__all__ = [
    "UNCHECKED",
    "Blocker",
    "blockers_of",
    "check_again",
    "discard",
    "has_fact_checker",
    "override",
    "reject",
    "story_blockers",
]

log = structlog.get_logger()


def blockers_of(
    room: Newsroom, draft_id: int, platforms: Collection[Platform], typist: str = ""
) -> list[Blocker]:
    """Overridden ones are listed too, with `overridden_by` set. `typist` would approve."""
    with room.db.read() as session:
        return blockers.review(room, session, drafts.get(session, draft_id), platforms, typist)


def story_blockers(room: Newsroom, draft_id: int, typist: str = "") -> list[Blocker]:
    """As `blockers_of`, for the Instagram Story."""
    with room.db.read() as session:
        return plans.story_blockers(room, session, drafts.get(session, draft_id), typist)


def check_again(room: Newsroom, draft_id: int, revision: int) -> None:
    """Tries once more for the verdicts that could not be had."""
    fact_checks.settle(room, draft_id, revision)


def override(room: Newsroom, draft_id: int, revision: int, key: str, by: str) -> None:
    """Covers one finding on one revision."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if revision != draft.revision:
            raise WartaError(msg("The draft has changed. Look at it again."))
        found = {
            each.key: each for each in blockers.review(room, session, draft, list(Platform), by)
        }
        if key not in found or not found[key].overridable:
            raise WartaError(msg("This cannot be overridden. Fix it instead."))
        if found[key].overridden_by is None:
            session.add(
                Override(draft_id=draft_id, revision=revision, key=key, by=by, at=room.now())
            )


def reject(
    room: Newsroom,
    draft_id: int,
    parts: Collection[Part],
    note: str,
    by: str,
    *,
    seen: Seen | None = None,
) -> None:
    """Sends these parts back to their agents with the note. Each is blocked until it changes."""
    if not parts:
        raise WartaError(msg("Choose the parts to redo."))
    if not note.strip():
        raise WartaError(msg("Say what is wrong, so that it can be put right."))
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        if seen:
            require_as_seen(session, draft, parts, seen)
        draft.reviewer_note = note = read_text(note, MAX_INSTRUCTION_CHARACTERS).strip()
        remake(room, session, draft, parts, note, by=by)
        session.add_all(
            Rejection(draft_id=draft_id, part=part, revision=draft.revision, note=note, by=by)
            for part in parts
        )
    log.info("rejected", run_id=draft.run_id, draft_id=draft_id, parts=sorted(parts), by=by)


def discard(room: Newsroom, draft_id: int, by: str, *, undo: bool = False) -> None:
    """Takes the draft out of the queue and cancels what is unsent. Nothing is deleted."""
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        draft.discarded = not undo
        if draft.discarded:
            why = msg("The draft was discarded, so its approval was withdrawn.")
            withdrawal.before_edit(session, draft_id, (), room.now(), by=by, why=why)
            for task in tasks.still_open(session, draft_id):
                scheduling.abort(room, task)
            scheduling.end_spent_pause(session, draft.run_id)
        draft_state.refresh(room, session, draft)
        log.info("discarded", run_id=draft.run_id, draft_id=draft_id, undone=undo, by=by)

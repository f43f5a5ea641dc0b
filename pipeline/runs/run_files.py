"""Readable copies of a run, in `runs/<run_id>/`. The database stays the truth."""

import threading
from functools import partial
from pathlib import Path

import structlog
from pydantic_core import to_json
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, UPLOAD_STAGE, Part, Stage
from core.contracts.drafts import DraftState
from core.contracts.publishing import ValidationResult
from pipeline.newsroom import Newsroom
from pipeline.runs import checkpoint
from pipeline.runs.checkpoint import Checkpoint
from pipeline.store import deliveries, drafts, tasks
from pipeline.store.atomic_files import write_atomically
from pipeline.store.database import after_commit
from pipeline.store.delivery_tables import Delivery
from pipeline.store.drafts import Draft

log = structlog.get_logger()

# One writer at a time, so that an older reading never lands on a newer one.
_writing = threading.Lock()


def rewrite_after_commit(
    room: Newsroom, session: Session, run_id: str, stage: Stage | None = None
) -> None:
    """However often a transaction asks, each run is written once."""
    asked: dict[str, set[Stage]] = session.info.setdefault("run_files", {})
    if run_id not in asked:
        asked[run_id] = set()
        after_commit(session, partial(_rewrite, room, run_id, asked[run_id]))
    if stage:
        asked[run_id].add(stage)


def _rewrite(room: Newsroom, run_id: str, stages: set[Stage]) -> None:
    folder = room.home / "runs" / run_id
    try:
        with _writing, room.db.read() as session:
            made, sent = drafts.of_run(session, run_id), deliveries.current_of_run(session, run_id)
            state = checkpoint.from_rows(session, run_id, made, sent, room.now())
            files = {
                **{f"{stage}.json": _outputs(session, run_id, stage) for stage in stages},
                **_uploads(sent),
                **_review(session, folder, made, sent),
                "checkpoint.json": to_json(state.readable(), indent=2),
                "STATE.md": _state_page(state).encode(),
            }
            for name, data in files.items():
                write_atomically(folder / name, data)
    except (OSError, OperationalError) as error:
        # What was committed stands; these files are only a copy of it.
        log.warning("run files not written", run=run_id, error=str(error))


def _outputs(session: Session, run_id: str, stage: Stage) -> bytes:
    done = tasks.with_output(session, run_id, stage)
    return to_json(
        [{"draft_id": t.draft_id, "input_hash": t.input_hash, "output": t.output} for t in done],
        indent=2,
    )


def _uploads(sent: list[Delivery]) -> dict[str, bytes]:
    rows: dict[Stage, list[object]] = {}
    for each in sent:
        error = each.error and str(each.error)
        output = {"state": each.state, "post_url": each.post_url, "error": error}
        rows.setdefault(UPLOAD_STAGE[each.platform], []).append(
            {"draft_id": each.draft_id, "output": output}
        )
    return {f"{stage}.json": to_json(own, indent=2) for stage, own in rows.items()}


def _review(
    session: Session, folder: Path, made: list[Draft], sent: list[Delivery]
) -> dict[str, bytes]:
    rows = [
        {"draft_id": draft.id, "output": decision}
        for draft in made
        if (decision := _decision(session, draft, sent))
    ]
    wanted = rows or (folder / "review.json").exists()
    return {"review.json": to_json(rows, indent=2)} if wanted else {}


def _decision(session: Session, draft: Draft, sent: list[Delivery]) -> ValidationResult | None:
    """The gate's output, for as long as it stands."""
    if draft.state is DraftState.REJECTED:
        redone = [
            task
            for task in tasks.of_draft(session, draft.id)
            if task.order.instruction == draft.reviewer_note
        ]
        parts = {part for task in redone for part in (task.part, *task.order.then)}
        return ValidationResult(
            **{f"{part}_approved": part not in parts for part in PLATFORM_OF},
            image_approved=Part.IMAGE not in parts,
            status="REJECT",
            reviewer_note=draft.reviewer_note or "",
        )
    parcels = {d.platform: d.parcel for d in sent if d.draft_id == draft.id and d.stands}
    if not parcels:
        return None
    return ValidationResult(
        **{f"{part}_approved": platform in parcels for part, platform in PLATFORM_OF.items()},
        image_approved=any(parcel.card for parcel in parcels.values()),
        status="ACC",
    )


def _state_page(state: Checkpoint) -> str:
    rows = [
        f"| {row.stage} | {', '.join(f'{n} {name}' for name, n in row.states.items()) or '-'} "
        f"| {row.attempts} | {row.output_hash or '-'} |"
        for row in state.stages
    ]
    # An error may quote scraped text. Indented, it is a code block and stays text.
    error = " ".join(str(state.last_error or "none").split())
    lines = [
        f"# Run {state.run_id}",
        "",
        f"- Time: {state.time:%Y-%m-%dT%H:%M:%SZ}",
        f"- State: {state.state}",
        f"- Active stage: {', '.join(state.active_stages) or 'none'}",
        f"- Checks passed: {state.checks_passed}",
        "",
        "| Stage | Status | Attempts | Output hash |",
        "|---|---|---|---|",
        *rows,
        "",
        "## Last error",
        "",
        f"    {error}",
        "",
        "## Pending actions",
        "",
        *([f"- {action}" for action in state.pending_actions] or ["None."]),
    ]
    return "\n".join(lines) + "\n"

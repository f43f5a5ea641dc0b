"""Readable copies of a run, in `runs/<run_id>/`. The database stays the truth."""

import threading
from functools import partial
from pathlib import Path

import structlog
from pydantic_core import to_json
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from core.contracts.work import UPLOAD_STAGE, Stage
from pipeline import checkpoint
from pipeline.checkpoint import Checkpoint
from pipeline.files import write_atomically
from pipeline.newsroom import Newsroom
from pipeline.store import deliveries, tasks
from pipeline.store.database import after_commit

log = structlog.get_logger()

# One writer at a time, so that an older reading never lands on a newer one.
_writing = threading.Lock()


def folder(home: Path, run_id: str) -> Path:
    return home / "runs" / run_id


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
    try:
        with _writing, room.db.read() as session:
            state = checkpoint.of_run(session, run_id, room.now())
            files = {
                **{f"{stage}.json": _outputs(session, run_id, stage) for stage in stages},
                **_uploads(session, state),
                "checkpoint.json": to_json(state.readable(), indent=2),
                "STATE.md": _state_page(state).encode(),
            }
            for name, data in files.items():
                write_atomically(folder(room.home, run_id) / name, data)
    except (OSError, OperationalError) as error:
        # What was committed stands; these files are only a copy of it.
        log.warning("run files not written", run=run_id, error=str(error))


def _outputs(session: Session, run_id: str, stage: Stage) -> bytes:
    done = tasks.with_output(session, run_id, stage)
    return to_json(
        [{"draft_id": t.draft_id, "input_hash": t.input_hash, "output": t.output} for t in done],
        indent=2,
    )


def _uploads(session: Session, state: Checkpoint) -> dict[str, bytes]:
    rows: dict[Stage, list[object]] = {}
    if any(row.states for row in state.stages if row.stage in UPLOAD_STAGE.values()):
        for draft_id in state.draft_ids:
            for sent in deliveries.current(session, draft_id):
                output = {"state": sent.state, "post_url": sent.post_url}
                output["error"] = str(sent.error) if sent.error else None
                rows.setdefault(UPLOAD_STAGE[sent.platform], []).append(
                    {"draft_id": draft_id, "output": output}
                )
    return {f"{stage}.json": to_json(own, indent=2) for stage, own in rows.items()}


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

"""`warta runs`: list, pause, resume, retry and abort."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import typer

from warta.bootstrap import opened
from warta.commands.drafts import operator
from warta.commands.output import JsonFlag, emit
from warta.commands.run import follow

if TYPE_CHECKING:
    from pipeline.desk.runs import Action
    from pipeline.runs.checkpoint import Checkpoint

group = typer.Typer(rich_markup_mode=None)


@group.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: JsonFlag = False) -> None:
    """Lists the latest runs, or controls one."""
    from pipeline.desk import runs

    if context.invoked_subcommand is None:
        with opened() as room:
            found = runs.recent(room, 20)
        emit(as_json, [each.readable() for each in found], _describe(found))


@group.command()
def pause(run_id: str, as_json: JsonFlag = False) -> None:
    """Lets running stages finish, and starts no more."""
    _control(run_id, "pause", as_json)


@group.command()
def resume(run_id: str, as_json: JsonFlag = False) -> None:
    """Carries on with a paused run, and waits for it."""
    _control(run_id, "resume", as_json)


@group.command()
def retry(run_id: str, as_json: JsonFlag = False) -> None:
    """Redoes what failed or was aborted, and waits for it."""
    _control(run_id, "retry", as_json)


@group.command()
def abort(run_id: str, as_json: JsonFlag = False) -> None:
    """Drops the unfinished stages. What is finished stays."""
    _control(run_id, "abort", as_json)


def _control(run_id: str, action: "Action", as_json: bool) -> None:
    from pipeline.desk import runs
    from pipeline.worker import engine

    failed = False
    with opened() as room:
        runs.control(room, run_id, action, operator())
        if action in ("resume", "retry"):
            with engine.running(room, watch=False):
                failed = follow(room, run_id)
        state = runs.state(room, run_id)
    emit(as_json, state.readable(), _describe([state]))
    raise typer.Exit(1 if failed else 0)


def _describe(found: Sequence["Checkpoint"]) -> Iterator[str]:
    for each in found:
        yield f"{each.run_id}  {each.state:<8} {each.started_by}  {each.last_error or ''}".rstrip()

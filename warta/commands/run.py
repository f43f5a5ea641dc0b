"""`warta run`: from the sources up to the gate."""

from typing import TYPE_CHECKING, Annotated

import typer

from warta.bootstrap import opened
from warta.commands.drafts import describe, operator
from warta.commands.output import JsonFlag, emit, progress, wait_until

if TYPE_CHECKING:
    from pipeline.desk.runs import Activity
    from pipeline.newsroom import Newsroom


def run(
    source: Annotated[
        list[str] | None, typer.Option(help="A URL or file, in place of the saved sources.")
    ] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Use the made-up sample news.")] = False,
    top: Annotated[int, typer.Option(min=0, max=100, help="How many stories to draft.")] = 3,
    carousel: Annotated[
        bool, typer.Option("--carousel", help="Draft each story as a carousel.")
    ] = False,
    round_up: Annotated[
        bool, typer.Option("--round-up", help="Draft the top stories as one round-up.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Fetches, screens and drafts the top stories, and stops at the gate."""
    from core.contracts.items import FetchOrder
    from pipeline.desk import exports, runs
    from pipeline.worker import engine

    if carousel and round_up:
        raise typer.BadParameter("Use --carousel or --round-up, not both.")
    order = FetchOrder(addresses=source or [], sample=sample)
    with opened() as room:
        if round_up:
            run_id = runs.fetch_round_up(room, order, operator(), top)
        else:
            run_id = runs.fetch(room, order, operator(), draft_top=top, carousel=carousel)
        with engine.running(room, watch=False):
            failed, ids = follow(room, run_id), runs.drafted(room, run_id)
            # An earlier run that was cut short may still be making some of them.
            wait_until(lambda: not any(each.draft_id in ids for each in runs.activity(room)))
        records = exports.records(room, ids)
    emit(as_json, {"run_id": run_id, "drafts": records}, [f"Run {run_id}", *describe(records)])
    raise typer.Exit(1 if failed else 0)


def follow(room: "Newsroom", run_id: str) -> bool:
    """Reports each stage as it ends, until none is under way. Says whether any fell short."""
    from pipeline.desk import runs

    told: list[Activity] = []
    work: list[Activity] = []

    def finished() -> bool:
        work[:] = runs.of_run(room, run_id)
        for each in work:
            if not each.under_way and each not in told:
                told.append(each)
                draft = f" of draft {each.draft_id}" if each.draft_id else ""
                progress(f"{each.stage.label}{draft}: {each.state}. {each.error or ''}".rstrip())
        return not any(each.under_way for each in work)

    wait_until(finished)
    harvest = runs.harvest(room, run_id)
    for failure in harvest.failures if harvest and harvest.source_count > 1 else ():
        progress(f"{failure.name}: {failure.message}")
    return any(each.state != "done" for each in work)

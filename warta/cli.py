"""The `warta` command."""

import sys
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from core.messages import WartaError
from core.settings import variable
from warta import logs
from warta.commands import (
    backups,
    check,
    compose,
    drafts,
    fetch,
    invite,
    results,
    run,
    runs,
    screen,
    status,
    stories,
    worker,
)
from warta.commands.output import progress

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@cli.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The desk's port.")] = 8501,
    address: Annotated[str, typer.Option(help="Any but loopback needs sign-in.")] = "127.0.0.1",
) -> None:
    """Turns gaming news into approved posts. With no command, starts the desk and its workers."""
    logs.configure("WARNING")
    if context.invoked_subcommand is None:
        from warta.web.server import serve

        serve(port, address)


for command in (
    fetch.fetch, screen.screen, check.check, run.run, stories.stories, drafts.drafts,
    drafts.approve, worker.worker, status.status, status.doctor, backups.backup, backups.restore,
    invite.invite, compose.compose,
    results.results,
):  # fmt: skip
    cli.command()(command)
cli.add_typer(runs.group, name="runs")


def main() -> None:
    try:
        cli()
    except (WartaError, OSError) as error:
        _fail(error, 1)
    except ValidationError as error:
        if error.title != "Environment":
            raise
        _fail("\n".join(f"{variable(str(e['loc'][0]))}: {e['msg']}." for e in error.errors()), 2)


def _fail(cause: object, code: int) -> NoReturn:
    progress(cause)
    sys.exit(code)

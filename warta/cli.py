"""The `warta` command."""

import importlib
import sys
from contextlib import suppress

import typer

from core.messages import WartaError
from warta.commands.output import progress

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@cli.callback()
def start() -> None:
    """Warta."""


for name in ("fetch", "screen", "check"):
    with suppress(ModuleNotFoundError):
        cli.command()(getattr(importlib.import_module(f"warta.commands.{name}"), name))


def main() -> None:
    try:
        cli()
    except WartaError as error:
        progress(error)
        sys.exit(1)

"""What commands share: the --json flag, printing and waiting."""

import re
import time
from collections.abc import Callable, Iterable
from typing import Annotated

import typer
from pydantic_core import to_json

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]

# Scraped text must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(as_json: bool, value: object, lines: Iterable[str]) -> None:
    if as_json:
        typer.echo(to_json(value, indent=2))
    else:
        for line in lines:
            typer.echo(_CONTROL.sub("", line))


def progress(line: object) -> None:
    typer.echo(_CONTROL.sub("", str(line)), err=True)


def wait_until(finished: Callable[[], bool]) -> None:
    while not finished():
        time.sleep(0.1)

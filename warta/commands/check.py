"""`warta check`: a caption against a source text."""

from pathlib import Path
from typing import Annotated

import typer

from core.contracts.base import Platform
from core.messages import WartaError, msg
from core.settings import Settings
from warta.bootstrap import desk_exists, opened
from warta.commands.output import JsonFlag, emit

_MAX_BYTES = 500_000


def check(
    caption_file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="The caption, as UTF-8 text.")
    ],
    platform: Annotated[Platform, typer.Option(case_sensitive=False, help="Where it is for.")],
    source: Annotated[
        Path, typer.Option(exists=True, dir_okay=False, help="The source, as UTF-8 text.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Checks a caption against a source text, with no model call."""
    from core.checks import CheckContext, check_caption
    from core.preferences import Preferences

    text = _text(source)
    if not text.strip():
        raise WartaError(msg("{name} is empty. Put the source's text in it.", name=str(source)))
    preferences = Preferences()
    if desk_exists(Settings()):
        with opened() as room:
            preferences = room.preferences()
    context = CheckContext.of_text(text, preferences)
    result = check_caption(_text(caption_file), platform, context)
    findings = [
        {**finding.model_dump(exclude={"message"}), "message": str(finding.message)}
        for finding in result.findings
    ]
    summary = msg(
        "Length: {length}. Errors: {errors}. Warnings: {warnings}.",
        length=result.length,
        errors=len(result.errors),
        warnings=len(findings) - len(result.errors),
    )
    lines = [f"{each.severity} ({each.layer}): {each.message}" for each in result.findings]
    emit(as_json, {"length": result.length, "findings": findings}, [*lines, str(summary)])
    raise typer.Exit(1 if result.errors else 0)


def _text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise WartaError(
            msg(
                "{name} is larger than {limit} kB. Give only the text.",
                name=str(path),
                limit=_MAX_BYTES // 1000,
            )
        )
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise WartaError(
            msg("{name} is not UTF-8 text. Save it as UTF-8.", name=str(path))
        ) from None

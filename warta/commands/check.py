"""`warta check`: a caption against a source text."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from core.contracts.base import Platform
from core.messages import WartaError, msg
from core.settings import read_environment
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
    meaning: Annotated[
        bool, typer.Option("--meaning", help="Ask the configured model about each statement.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Checks a caption against a source text. Only --meaning calls a model."""
    from core.checks import CheckContext, check_caption
    from core.preferences import Preferences

    text, caption = text_in(source), text_in(caption_file)
    if not text.strip():
        raise WartaError(msg("{name} is empty. Put the source's text in it.", name=str(source)))
    if meaning or desk_exists(read_environment()):
        from pipeline.desk import text_checks

        with opened() as room:
            result = text_checks.check(room, caption, platform, text, meaning=meaning)
    else:
        result = check_caption(caption, platform, CheckContext.of_text(text, Preferences()))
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
    lines = [f"{each.verdict}: {each.text}" for each in result.statements if meaning]
    if result.unchecked and not meaning:
        hint = msg("Statements not checked: {count}. Add --meaning.", count=len(result.unchecked))
        lines.append(str(hint))
    for each in result.findings:
        lines.append(f"{each.severity} ({each.layer}): {each.message}")
        lines += [f"  > {each.quote}"] if each.quote else []
    statements = [
        {"text": each.text, "verdict": each.verdict, "quote": each.quote}
        for each in result.statements
    ]
    report = {"length": result.length, "findings": findings, "statements": statements}
    emit(as_json, report, [*lines, str(summary)])
    raise typer.Exit(1 if result.errors else 0)


def text_in(path: Path) -> str:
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
    with suppress(UnicodeDecodeError):
        text = content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" not in text:  # as UTF-16 without its mark is full of
            return text
    raise WartaError(msg("{name} is not UTF-8 text. Save it as UTF-8.", name=str(path)))

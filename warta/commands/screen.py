"""`warta screen`"""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from core.messages import WartaError
from core.settings import read_environment
from warta.commands.output import JsonFlag, emit, progress


def screen(
    file: Annotated[
        Path,
        typer.Argument(
            exists=True, dir_okay=False, help="JSON Lines: url, title, summary, outlet, published."
        ),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Group and rank a file of items, as of its newest one. Nothing is stored."""
    from pipeline.news.embedding_model import load_meaning
    from pipeline.news.screen_file import read_items, screen_items

    items = read_items(file, datetime.now(UTC))
    try:
        meaning = load_meaning(read_environment().embedding_model) if items else None
    except WartaError as error:
        meaning = None
        progress(error)
    stories = screen_items(items, meaning)
    lines = (
        "\n      ".join([f"{story.quality_score:.2f}  {story.title} [{story.kind}]", *story.urls])
        for story in stories
    )
    emit(as_json, stories, lines)

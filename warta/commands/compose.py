"""`warta compose`: an own post from a caption and pictures."""

from pathlib import Path
from typing import Annotated

import typer

from core.contracts.base import Platform
from core.messages import WartaError, msg
from warta.bootstrap import opened
from warta.commands.check import text_in
from warta.commands.drafts import describe, operator
from warta.commands.output import JsonFlag, emit, progress


def compose(
    caption_file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="The caption, as UTF-8 text.")
    ],
    image: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="A picture. Repeat it for up to ten."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Makes an own post with that caption for both platforms, ready for Review."""
    from core.card.pictures import MAX_MEGABYTES
    from core.own_posts.fitting import notes_on
    from pipeline.desk import drafts, exports, own_posts, review

    if not (caption := text_in(caption_file).strip()):
        raise WartaError(msg("{name} is empty. Put the caption in it.", name=str(caption_file)))
    files = [(str(path), _head(path, MAX_MEGABYTES * 2**20 + 1)) for path in image or ()]
    with opened() as room:
        draft_id = own_posts.compose(room, caption, files, operator())
        for note in notes_on(drafts.view(room, draft_id).content.pictures):
            progress(note)
        for blocker in review.blockers_of(room, draft_id, list(Platform)):
            progress(blocker.message)
        [record] = exports.records(room, [draft_id])
    emit(as_json, record, describe([record]))


def _head(path: Path, size: int) -> bytes:
    """Enough to tell that a file is too large."""
    with path.open("rb") as file:
        return file.read(size)

"""`warta backup` and `warta restore`."""

from pathlib import Path
from typing import Annotated

import typer

from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit, progress


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="Default: backups/ in the data folder.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copies the database to one file. Safe while Warta runs."""
    from pipeline.store import backups

    with opened() as room:
        path = backups.save(room.db, file or room.home / "backups", room.now())
    progress("The key to stored tokens is not in it. Keep secret.key or WARTA_SECRET_KEY as well.")
    emit(as_json, {"path": path}, [str(path)])


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Back up, then replace, a desk that has news.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Loads a backup into the configured database, SQLite or Postgres."""
    from pipeline.upkeep import restoring

    with opened() as room:
        earlier = restoring.restore(room, file, replace=replace)
    lines = ["Restored. Publishing stays paused until the drafts are compared with the accounts."]
    if earlier:
        lines.append(f"What was there before is in {earlier}.")
    emit(as_json, {"replaced_backup": earlier}, lines)

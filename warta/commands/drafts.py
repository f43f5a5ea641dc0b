"""`warta drafts` and `warta approve`."""

import getpass
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from core.contracts.base import Platform
from core.messages import WartaError, msg
from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit, wait_until

if TYPE_CHECKING:
    from pipeline.desk.exports import DraftRecord


def drafts(as_json: JsonFlag = False) -> None:
    """Lists drafts, oldest first."""
    from pipeline.desk import exports

    with opened() as room:
        records = exports.every_record(room)
    emit(as_json, records, describe(records) if records else ["There are no drafts."])


def approve(
    draft_id: Annotated[int, typer.Argument(metavar="ID", min=0, max=2**31 - 1)],
    revision: Annotated[int, typer.Option(help="The revision that you have read.")],
    only: Annotated[Platform | None, typer.Option(help="Publish on one platform.")] = None,
    outbox: Annotated[bool, typer.Option("--outbox", help="Write files and post nothing.")] = False,
    unchecked: Annotated[
        bool, typer.Option("--unchecked", help="Confirm facts that the model could not check.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Approves a draft, and waits until each delivery has settled or needs a person."""
    from pipeline.desk import approvals, exports, review
    from pipeline.worker import engine

    platforms = [only] if only else list(Platform)
    with opened() as room:
        try:
            approvals.approve(
                room, draft_id, revision, operator(), platforms, outbox=outbox, unchecked=unchecked
            )
        except approvals.Blocked as blocked:
            keys = [blocker.key for blocker in review.blockers_of(room, draft_id, platforms)]
            if unchecked or review.UNCHECKED not in keys:
                raise
            hint = msg("{reasons} To confirm, add --unchecked.", reasons=blocked.message)
            raise WartaError(hint) from None
        with engine.running(room, watch=False):
            wait_until(lambda: approvals.settled(room, draft_id))
        [record] = exports.records(room, [draft_id])
    emit(as_json, record, describe([record]))
    asked = [sent for sent in record.deliveries if sent.platform in platforms]
    raise typer.Exit(0 if all(sent.state in ("posted", "outbox") for sent in asked) else 1)


def operator() -> str:
    try:
        return f"{getpass.getuser()} (command line)"
    except (KeyError, OSError):  # a container's user may have no name
        return "command line"


def describe(records: Sequence["DraftRecord"]) -> Iterator[str]:
    for record in records:
        yield f"{record.id:>4}  revision {record.revision:<3} {record.state:<16} {record.title}"
        for sent in record.deliveries:
            yield f"      {sent.platform.label}: {sent.state} {sent.error or sent.post_url or ''}"
        yield from (f"      {line}" for line in record.to_do)

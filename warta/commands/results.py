"""`warta results`."""

from typing import Annotated

import typer

from core.contracts.publishing import DeliveryKind
from core.contracts.results import Metric
from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit, progress


def results(
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Read the newest posts' figures now.")
    ] = False,
    stories: Annotated[
        bool, typer.Option("--stories", help="List Instagram Stories in place of posts.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Lists the published posts' views, likes, comments and shares, newest first."""
    from pipeline.desk import result_records
    from pipeline.results import reading

    with opened() as room:
        for problem in reading.read_now(room) if refresh else ():
            progress(problem)
        kind = DeliveryKind.STORY if stories else DeliveryKind.POST
        records, zone = result_records.every_record(room, kind), room.preferences().zone
    lines = [f"draft  {'platform':<9}{''.join(f'{metric:>10}' for metric in Metric)}  read"]
    for record in records:
        figures = (getattr(record, metric) for metric in Metric)
        cells = "".join(f"{'unknown' if each is None else each:>10}" for each in figures)
        read = f"{record.read_at.astimezone(zone):%Y-%m-%d %H:%M}" if record.read_at else "never"
        lines.append(f"{record.draft_id:>5}  {record.platform:<9}{cells}  {read}")
    emit(as_json, records, lines if records else ["Nothing has been published."])

"""`warta stories`."""

from warta.bootstrap import opened
from warta.commands.output import JsonFlag, emit


def stories(as_json: JsonFlag = False) -> None:
    """Lists the stories that Screening lists, on every shelf, best first."""
    from pipeline.desk import story_records

    with opened() as room:
        records = story_records.every_record(room)
    lines = []
    for record in records:
        draft = f"  (draft {record.draft_id})" if record.draft_id else ""
        lines.append(f"{record.id:>4}  {record.novelty:<9}  {record.title}{draft}")
        lines += (f"      {change}" for change in record.changes)
    emit(as_json, records, lines or ["There are no stories."])

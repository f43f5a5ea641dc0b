"""The record of what went out, as a spreadsheet."""

import csv
import io
from datetime import datetime

from core.contracts.publishing import EventKind
from pipeline.desk import published
from pipeline.desk.published import DeliveryView, Entry, EventView
from pipeline.newsroom import Newsroom

# They are public: add at the end, but never rename, move or remove.
COLUMNS = (
    "draft", "title", "platform", "kind", "state", "revision", "approver", "approved_at",
    "due_at", "settled_at", "post_url", "text", "error",
    "account", "live_parts", "posted_at", "marked_by", "corrections",
    "takedown_by", "takedown_reason", "takedown_asked_at", "taken_down_at", "history",
    "draft_kind", "pictures",
)  # fmt: skip
_WENT_LIVE = (EventKind.PART_POSTED, EventKind.POSTED, EventKind.MARKED)


def export(room: Newsroom, search: str = "") -> bytes:
    """A row a delivery, with times in UTC. The byte order mark tells Excel that it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for entry in published.every_entry(room, search):
        writer.writerows(map(_cell, _row(entry, sent)) for sent in entry.deliveries)
    return file.getvalue().encode("utf-8-sig")


def _row(entry: Entry, sent: DeliveryView) -> tuple[object, ...]:
    asked_at = next((e.at for e in sent.history if e.kind is EventKind.TAKEDOWN_ASKED), None)
    corrections = [event for event in sent.history if event.kind is EventKind.CORRECTED]
    return (
        entry.draft_id, entry.title, sent.platform, sent.kind, sent.state, sent.revision,
        sent.approver, sent.approved_at, sent.due_at, sent.settled_at, sent.post_url,
        sent.parcel.text, sent.error,
        sent.handle, sent.parts_live, _posted_at(sent.history), sent.marked_by, _lines(corrections),
        sent.retracted_by, sent.retraction_reason, asked_at, sent.taken_down_at,
        _lines(sent.history),
        entry.kind, len(sent.parcel.pictures),
    )  # fmt: skip


def _posted_at(history: list[EventView]) -> datetime | None:
    """When its first part went live. A mark that was undone does not count."""
    times = []
    for event in history:
        if event.kind in _WENT_LIVE:
            times.append(event.at)
        elif event.kind is EventKind.UNMARKED:
            times.pop()
    return times[0] if times else None


def _lines(events: list[EventView]) -> str:
    rows = ((e.at, e.kind, e.person, e.due_at, e.cause, e.text) for e in events)
    return "\n".join(
        " | ".join(" ".join(_text(fact).split()) for fact in row if fact) for row in rows
    )


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    return "" if value is None else str(value)


def _cell(value: object) -> str:
    text = _text(value)
    # A spreadsheet would run these as formulas, even after white space.
    is_formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula else text

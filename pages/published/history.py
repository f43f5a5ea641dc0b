"""One post's history: what happened, who did it, when and why."""

from markupsafe import Markup

from core.contracts.publishing import EventKind
from core.messages import msg
from pages import kit
from pages.kit import _
from pipeline.desk.published import EventView

_LABELS = {
    EventKind.APPROVED: msg("Approved"),
    EventKind.SCHEDULED: msg("Scheduled"),
    EventKind.RELEASED: msg("Told to go out"),
    EventKind.HELD: msg("Put on hold"),
    EventKind.FAILED: msg("Could not be posted"),
    EventKind.UNSURE: msg("No clear answer"),
    EventKind.CANCELLED: msg("Cancelled"),
    EventKind.OUTBOX: msg("Written to the outbox"),
    EventKind.PART_POSTED: msg("Part of the thread posted"),
    EventKind.POSTED: msg("Went live"),
    EventKind.MARKED: msg("Marked as posted"),
    EventKind.UNMARKED: msg("Mark undone"),
    EventKind.CORRECTION_APPROVED: msg("Correction approved"),
    EventKind.CORRECTED: msg("Corrected"),
    EventKind.TAKEDOWN_ASKED: msg("Takedown asked for"),
    EventKind.TAKEDOWN_REFUSED: msg("Could not be deleted"),
    EventKind.TAKEN_DOWN: msg("Taken down"),
    EventKind.NOTICE_POSTED: msg("Notice posted by hand"),
}


def history(events: list[EventView]) -> None:
    """The browser folds it by itself, so opening it costs no run."""
    kit.html(
        '<details class="w-post-history"><summary>{title}</summary><ol>{rows}</ol></details>',
        title=_("History of this post"),
        rows=Markup().join(map(_row, events)),
    )


def _row(event: EventView) -> Markup:
    when = kit.moment(event.at) if event.at else _("Time not kept")
    due = event.due_at and _("For {time}", time=kit.moment(event.due_at))
    return kit.markup(
        '<li><div class="w-byline"><b>{label}</b>{facts}</div><p>{why}</p></li>',
        label=_LABELS[event.kind],
        facts=kit.spans(event.person, when),
        why=due or event.cause or event.text,
    )

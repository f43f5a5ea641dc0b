"""Today's posts and free slots, in order."""

from markupsafe import Markup

from pages import kit
from pages.kit import _
from pages.kit.text import markup
from pipeline.desk.today import Day, Slot

PAST_SHOWN = 4


def day_plan(day: Day) -> None:
    now = kit.room().now()
    earlier = max(0, sum(slot.at <= now for slot in day.slots) - PAST_SHOWN)
    with kit.panel("day"):
        kit.heading(_("Today's schedule"), _("{count} earlier", count=earlier) if earlier else "")
        if not day.slots:
            kit.byline(_("Nothing is planned, and today's slots have passed."))
            return
        rows = Markup().join(_row(slot) for slot in day.slots[earlier:])
        kit.html('<ol class="w-day">{rows}</ol>', rows=rows)


def _row(slot: Slot) -> Markup:
    return markup(
        '<li class="{kind}"><time>{time}</time><span>{title}</span>{badge}</li>',
        kind="" if slot.post else "w-free",
        time=kit.clock(slot.at),
        title=slot.post.title if slot.post else _("Free slot"),
        badge=kit.state_badge(slot.post.state) if slot.post else "",
    )

"""Today's posts and free slots, in order."""

from datetime import datetime

from markupsafe import Markup

from pages import kit
from pages.kit import _
from pipeline.desk.today import Day, Post

PAST_SHOWN = 4


def day_plan(day: Day) -> None:
    now = kit.room().now()
    posts = [(slot.at, slot.post) for slot in day.slots if slot.post]
    free = " · ".join(kit.clock(slot.at) for slot in day.slots if not slot.post)
    earlier = max(0, sum(at <= now for at, _post in posts) - PAST_SHOWN)
    with kit.panel("day"):
        kit.heading(_("Today's schedule"), _("{count} earlier", count=earlier) if earlier else "")
        if posts:
            rows = Markup().join(_row(at, post) for at, post in posts[earlier:])
            kit.html('<ol class="w-day">{rows}</ol>', rows=rows)
        if free:
            kit.byline(_("Free slots: {times}", times=free))
        elif not posts:
            kit.byline(_("Nothing is planned, and today's slots have passed."))


def _row(at: datetime, post: Post) -> Markup:
    return kit.markup(
        "<li><time>{time}</time><span>{title}</span>{badge}</li>",
        time=kit.clock(at),
        title=post.title,
        badge=kit.state_badge(post.state),
    )

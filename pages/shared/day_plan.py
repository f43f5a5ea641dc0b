"""Today's posts and free slots, in order."""

from markupsafe import Markup

from pages import kit
from pages.kit import _
from pipeline.desk.calendar import Post
from pipeline.desk.today import Day

PAST_SHOWN = 4


def day_plan(day: Day) -> None:
    now = kit.room().now()
    free = " · ".join(map(kit.clock, day.free))
    earlier = max(0, sum(post.at <= now for post in day.posts) - PAST_SHOWN)
    with kit.panel("day"):
        kit.heading(_("Today's schedule"), _("{count} earlier", count=earlier) if earlier else "")
        if day.posts:
            kit.html("{rows}", rows=post_rows(day.posts[earlier:]))
        if free:
            kit.byline(_("Free slots: {times}", times=free))
        elif not day.posts:
            kit.byline(_("Nothing is planned, and today's slots have passed."))


def post_rows(posts: list[Post]) -> Markup:
    rows = (
        kit.markup(
            "<li><time>{time}</time><span>{title}</span>{badge}</li>",
            time=kit.clock(post.at),
            title=post.title,
            badge=kit.state_badge(post.state),
        )
        for post in posts
    )
    return kit.markup('<ol class="w-day">{rows}</ol>', rows=Markup().join(rows))

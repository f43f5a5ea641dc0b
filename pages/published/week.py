"""A week's calendar: what went out, what is scheduled, and the free slots."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, timedelta

import streamlit as st

from core.contracts.base import Platform
from core.messages import WartaError
from core.publishing import instagram_story
from pages import kit
from pages.kit import _, times
from pages.kit.dialogs import close_dialog, dialog, open_dialog
from pages.shared.day_plan import post_rows
from pipeline.desk import calendar
from pipeline.desk.calendar import Day, Post

WEEK = 7
UNFOLDED = 3  # more of a day's past posts than this are folded away


def week() -> None:
    room, shift = kit.room(), st.session_state.get("week-shift", 0)
    today = calendar.today(room)
    days = calendar.days(room, today + timedelta(days=WEEK * shift - today.weekday()), WEEK)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container():
            kit.heading(f"{times.day(days[0].date)} – {times.day(days[-1].date)}")
        with st.container(horizontal=True, gap="xsmall", width="content"):
            for label, to in (
                (_("Earlier"), shift - 1),
                (_("This week"), 0),
                (_("Later"), shift + 1),
            ):
                change = {"week-shift": to}
                st.button(
                    label, on_click=st.session_state.update, args=(change,), disabled=to == shift
                )
    if any(post.waiting for day in days for post in day.posts):
        kit.byline(_("Tap a scheduled post to move it."))
    with st.container(key="week"):
        for day in days:
            with kit.panel(f"week-{day.date}"):
                _day(day, today)
    if post := st.session_state.get("moving"):
        dialog(post.draft_id, "move", _("Move the post"), _move_form, post)


def _day(day: Day, today: date) -> None:
    kit.heading(times.day(day.date), kit.badge(_("Today"), "info") if day.date == today else "")
    gone = [_named(post) for post in day.posts if not post.waiting]
    if len(gone) > UNFOLDED:
        kit.html(
            "<details><summary>{count}</summary>{rows}</details>",
            count=_("{count} posts", count=len(gone)),
            rows=post_rows(gone),
        )
    elif gone:
        kit.html("{rows}", rows=post_rows(gone))
    for post in day.posts:
        if post.waiting:
            alone = "" if len(post.platforms) == len(Platform) else _where(post) + ": "
            st.button(
                f"**{kit.plain(kit.clock(post.at))}** {kit.plain(alone + post.title)}",
                key=f"move-{post.draft_id}-{post.at:%Y%m%d%H%M}",
                icon=":material/schedule:",
                width="stretch",
                on_click=_open,
                args=(post,),
            )
    if day.free:
        kit.byline(_("Free slots: {times}", times=" · ".join(map(kit.clock, day.free))))
    elif not day.posts:
        kit.byline(_("No posts"))


def _where(post: Post) -> str:
    story = [kit.say(instagram_story.NAME)] if post.story else []
    return ", ".join([*(platform.label for platform in post.platforms), *story])


def _named(post: Post) -> Post:
    """A Story on its own must not read as a second post."""
    return post if post.platforms else replace(post, title=f"{_where(post)}: {post.title}")


def _open(post: Post) -> None:
    st.session_state.update({"moving": post, "move-refused": None})
    open_dialog(post.draft_id, "move")


def _move_form(post: Post) -> None:
    room, own_day = kit.room(), times.local(post.at).date()
    first = max(calendar.today(room), own_day - timedelta(days=WEEK // 2))
    free = {day.date: day.free for day in calendar.days(room, first, WEEK)}

    def move(when: Callable[[], datetime]) -> None:
        try:
            calendar.move(room, post, when(), kit.who())
        except WartaError as error:
            st.session_state["move-refused"] = error.message
            return
        close_dialog()
        kit.toast(_("Moved to {time}.", time=kit.moment(when())))

    kit.byline(post.title)
    kit.byline(kit.badge(_("Scheduled"), "info"), kit.moment(post.at), _where(post))
    if post.event_at:
        kit.note(
            _(
                "A post due after {time} is held, since a date that it announces will have passed.",
                time=kit.moment(post.event_at),
            )
        )
    if refused := st.session_state["move-refused"]:
        kit.note(refused, "bad")
    if room.preferences().slots:
        day = st.pills(
            _("Free slots"),
            free,
            default=max(own_day, first),
            required=True,
            format_func=times.day,
            key="move-to-day",
        )
        with st.container(horizontal=True, gap="xsmall"):
            for at in free[day]:
                kit.button(
                    kit.clock(at), move, lambda at=at: at, key=f"move-to-{at}", type="primary"
                )
            if not free[day]:
                kit.byline(_("No slot is free that day."))
    with st.form("move-form", border=False, enter_to_submit=False):
        kit.submit(_("Move to this time"), move, kit.day_and_time("move", post.at), width="stretch")

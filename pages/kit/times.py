"""Times as the outlet reads them: in its zone, on a 24-hour clock with a full stop."""

from datetime import date, datetime, timedelta

import streamlit as st
from babel.dates import format_date, format_timedelta

from pages.kit.i18n import _, language
from pipeline import newsroom


def read_zone() -> None:
    """Once a run, since a list shows many times."""
    st.session_state["zone"] = newsroom.current().preferences().zone


def local(time: datetime) -> datetime:
    return time.astimezone(st.session_state["zone"])


def clock(time: datetime) -> str:
    """07.12"""
    return f"{local(time):%H.%M}"


def day(which: date) -> str:
    """Fri 12 Feb"""
    return format_date(which, "EEE d MMM", locale=language())


def moment(time: datetime) -> str:
    """19.00 WIB today; 12 Feb, 19.00 WIB on another day; with the year in another year."""
    then, now = local(time), local(newsroom.current().now())
    hour = f"{then:%H.%M %Z}"
    if then.date() == now.date():
        return hour
    pattern = "d MMM" if then.year == now.year else "d MMM y"
    return f"{format_date(then, pattern, locale=language())}, {hour}"


def ago(time: datetime) -> str:
    """5 minutes ago; in 2 hours."""
    span = time - newsroom.current().now()
    if abs(span) < timedelta(minutes=1):
        return _("just now")
    return format_timedelta(span, add_direction=True, threshold=1, locale=language())

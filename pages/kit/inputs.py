"""Controls that several pages share."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import streamlit as st

from core.messages import WartaError, msg
from pages.kit.actions import attempt
from pages.kit.autosave import mount
from pages.kit.i18n import _
from pages.kit.times import local


def uploader(label: str, name: str, take: Callable[[bytes], None], **options: Any) -> None:
    """Acts once the file has arrived, so that there is no button to tap too early."""
    turn = st.session_state.get(f"{name}-uploads", 0)
    key = f"{name}-{turn}"

    def arrived() -> None:
        if file := st.session_state[key]:
            st.session_state[f"{name}-uploads"] = turn + 1  # a new key empties the uploader
            attempt(take, file.getvalue())

    st.file_uploader(label, key=key, on_change=arrived, **options)


def day_and_time(key: str, start: datetime) -> Callable[[], datetime]:
    """For a form. Returns what reads the choice, in the outlet's zone."""
    start = local(start)
    with st.container(horizontal=True, wrap=False):
        st.date_input(_("Day"), start.date(), format="DD/MM/YYYY", key=f"{key}-day")
        label = _("Time ({zone})", zone=f"{start:%Z}")
        st.time_input(label, start.time(), step=60, key=f"{key}-time")

    def chosen() -> datetime:
        day, time = st.session_state[f"{key}-day"], st.session_state[f"{key}-time"]
        if day is None or time is None:
            raise WartaError(msg("Choose a day and a time."))
        return datetime.combine(day, time, start.tzinfo)

    return chosen


def download(
    label: str, data: str | bytes | Callable[[], bytes], name: str, mime: str, **looks: Any
) -> None:
    st.download_button(
        label, data, name, mime, on_click="ignore", icon=":material/download:", **looks
    )


def copy_box(text: str, key: str) -> None:
    mount(
        "copy_box",
        f"copy-{key}",
        {"text": text, "words": {"copy": _("Copy"), "copied": _("Copied")}},
    )

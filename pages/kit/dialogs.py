"""Dialogs that stay open when a save reruns the page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.kit import polling


def open_dialog(draft_id: int, name: str) -> None:
    st.session_state["dialog"] = draft_id, name


def close_dialog() -> None:
    st.session_state.pop("dialog", None)


def dialog(draft_id: int, name: str, title: str, body: Callable[..., None], *args: Any) -> None:
    """Draws `body(*args)` from `open_dialog` until `close_dialog`."""

    def is_open() -> bool:
        return bool(st.session_state.get("dialog") == (draft_id, name))

    @st.dialog(title, on_dismiss=close_dialog)
    def draw() -> None:
        if not is_open():
            st.rerun()
        body(*args)

    if is_open():
        polling.hold()  # a redraw of the page would take the caret, and reset a typed date
        draw()

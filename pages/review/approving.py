"""Turns a tap into an approval of the revision that was on screen, or asks to confirm a newer."""

from dataclasses import dataclass
from datetime import datetime

import streamlit as st

from core.contracts.base import Platform
from pages import kit
from pages.kit import autosave
from pages.kit.dialogs import close_dialog
from pipeline.desk import approvals
from pipeline.desk.drafts import DraftView


@dataclass(frozen=True)
class Wish:
    draft_id: int
    platforms: tuple[Platform, ...]
    when: datetime | None = None


def witness(view: DraftView, *, ready: bool) -> None:
    """Draw it after the previews. It watches the buttons whose keys start with "decide-"."""
    shown = {"draft": view.id, "revision": view.revision, "ready": ready}
    with st.container(key="unseen-witness"):
        autosave.mount("witness", "witness", shown, on_seen_change=lambda: None)


def awaiting_confirmation(draft_id: int) -> Wish | None:
    wish: Wish | None = st.session_state.get("to-confirm")
    return wish if wish and wish.draft_id == draft_id else None


def approve_as_seen(wish: Wish) -> None:
    seen = (st.session_state.get("witness") or {}).get("seen") or {}
    if seen.get("draft") == wish.draft_id and not seen["unpreviewed"]:
        approve(wish, seen["revision"])
    else:
        _ask(wish)


def approve(wish: Wish, revision: int) -> None:
    try:
        approvals.approve(kit.room(), wish.draft_id, revision, kit.who(), wish.platforms, wish.when)
    except approvals.StaleApproval:
        _ask(wish)
    else:
        cancel()
        close_dialog()


def cancel() -> None:
    st.session_state.pop("to-confirm", None)


def _ask(wish: Wish) -> None:
    st.session_state["to-confirm"] = wish
    close_dialog()

"""Download, as a plain button: a download button's file is fixed before typing is saved."""

import secrets
from base64 import b64encode

import streamlit as st

from core.contracts.base import Part
from pages import kit
from pages.kit import _, autosave
from pipeline.desk import drafts
from pipeline.drafts.cards import slide_in

_WAITING = "card-to-download"


def download_button(draft_id: int, slide: int) -> None:
    st.button(
        _("Download"),
        icon=":material/download:",
        **kit.acts_on(draft_id, f"download-card-{slide}", _prepare, draft_id, slide),
    )
    if file := st.session_state.get(_WAITING):
        with st.container(key="unseen-download"):
            autosave.mount("download", "download", file, on_taken_change=_forget)


def _prepare(draft_id: int, slide: int) -> None:
    view = drafts.view(room := kit.room(), draft_id)
    card = slide_in(view.content, slide)
    number = f"-{view.content.pictures.index(card) + 1}" if view.content.is_carousel else ""
    st.session_state[_WAITING] = {
        "id": secrets.token_hex(8),
        "name": f"card-{draft_id}{number}.jpg",
        "mime": "image/jpeg",
        "base64": b64encode(drafts.file(room, card.jpeg)).decode(),
    }
    if any(conflict.part is Part.IMAGE for conflict in view.conflicts):
        kit.toast(_("An edit was refused, so the downloaded card lacks it."), failed=True)


def _forget() -> None:
    st.session_state.pop(_WAITING, None)

"""One article, by its link or its text."""

import streamlit as st

from core.contracts.items import FetchOrder, PastedText
from pages import kit
from pages.kit import _
from pipeline.desk import runs

_OPEN = "pasting"
_SENT = "sent-link"


def button() -> None:
    st.button(_("Paste a link"), key="paste", icon=":material/link:", on_click=_toggle)


def forms() -> None:
    # Drawn or not, it takes one place, so that what follows keeps its own.
    with st.container():
        if st.session_state.get(_OPEN):
            _follow_sent_link()
            with kit.panel("paste"):
                _link_form()
                with st.expander(_("Page cannot be read? Paste its text")):
                    _text_form()


def _toggle() -> None:
    st.session_state[_OPEN] = not st.session_state.get(_OPEN)


def _link_form() -> None:
    with st.form("paste-link", border=False):
        st.text_input(_("Article link"), key="pasted-link", placeholder="https://")
        st.form_submit_button(_("Read the article"), on_click=kit.attempt, args=(_send_link,))


def _send_link() -> None:
    link = st.session_state["pasted-link"]
    st.session_state[_SENT] = runs.fetch(kit.room(), FetchOrder(link=link), kit.who()), link


def _follow_sent_link() -> None:
    """Text that is pasted after a page refused is filed under that page's link."""
    run_id, link = st.session_state.get(_SENT, (None, ""))
    if run_id and (harvest := runs.harvest(kit.room(), run_id)):
        del st.session_state[_SENT]
        st.session_state["pasted-url"] = link if harvest.failures else ""


def _text_form() -> None:
    with st.form("paste-text", border=False):
        st.text_area(_("Article text"), key="pasted-text", height=200)
        st.text_input(_("Headline (optional)"), key="pasted-title")
        st.text_input(_("Outlet to credit"), key="pasted-outlet")
        st.text_input(_("Its link (optional)"), key="pasted-url")
        st.form_submit_button(_("Add the text"), on_click=kit.attempt, args=(_send_text,))


def _send_text() -> None:
    typed = {name: st.session_state[f"pasted-{name}"] for name in PastedText.model_fields}
    runs.fetch(kit.room(), FetchOrder(text=PastedText(**typed)), kit.who())
    st.session_state.update({f"pasted-{name}": "" for name in (*typed, "link")})

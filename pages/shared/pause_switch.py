"""Pause all, and the way back. Any editor may use it."""

import streamlit as st

from pages import kit
from pages.kit import _
from pipeline.desk import pause


def header_with_pause(title: str, lead: str = "") -> None:
    paused = pause.status(kit.room())
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container():
            kit.header(title, lead)
        if paused is None:
            kit.desk_button(_("Pause all"), pause.pause, icon=":material/pause:")
    with st.container(key="pause-slot"):  # always there, so that what follows keeps its place
        if paused:
            _paused(paused)


def _paused(paused: pause.Paused) -> None:
    with kit.panel("paused"), st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key="paused-words", gap="xxsmall"):
            kit.heading(_("Publishing is paused"))
            kit.byline(
                _(
                    "The data was restored from a backup. Compare it with the accounts first, so"
                    " that nothing goes out again."
                )
                if paused.awaits_comparison
                else _(
                    "By {name}, {time}. Whatever falls due is held.",
                    name=paused.by,
                    time=kit.moment(paused.at),
                )
            )
        if paused.awaits_comparison:
            kit.button(_("Compare with the accounts"), _compare)
        else:
            kit.desk_button(_("Resume publishing"), pause.resume, icon=":material/play_arrow:")


def _compare() -> None:
    found = pause.compare_with_accounts(kit.room())
    kit.toast(
        _(
            "Compared. Already live: {live}. For you to decide on Published: {unsure}.",
            live=len(found.live),
            unsure=len(found.unsure),
        )
    )

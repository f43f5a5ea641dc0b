"""Keeps a page in step with work that runs in the background."""

from collections.abc import Callable

import streamlit as st


def watch(
    probe: Callable[[], object], *, busy: bool, seconds: float = 1, seen: object = ...
) -> None:
    """While `busy`, asks the cheap `probe` every so often and redraws the page once it changes.

    `seen` is the probe's answer that the page was drawn from. Without it, call this before
    reading what the page shows, or a change in between goes unnoticed.
    """
    if not busy:
        return
    drawn = probe() if seen is ... else seen
    drawing = True

    @st.fragment(run_every=seconds)
    def poll() -> None:
        if not drawing and probe() != drawn:
            st.rerun()

    poll()
    drawing = False

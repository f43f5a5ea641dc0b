"""Keeps a page in step with work that runs in the background."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from pages.kit.current_user import signed_in


@dataclass(frozen=True)
class _Watch:
    probe: Callable[[], object]
    seen: object
    seconds: float


def watch(
    probe: Callable[[], object], *, busy: bool, seconds: float = 1, seen: object = ...
) -> None:
    """While `busy`, asks the cheap `probe` every so often and redraws the page once it changes.

    `seen` is the probe's answer that the page was drawn from. Without it, call this before
    reading what the page shows, or a change in between goes unnoticed.
    """
    if busy:
        st.session_state["watches"].append(_Watch(probe, probe() if seen is ... else seen, seconds))


def hold() -> None:
    """Keeps this drawing of the page, whatever changes, until the editor acts."""
    st.session_state["held"] = True


@contextmanager
def polled() -> Iterator[None]:
    """Polls for whatever the block watches. Enter it before anything else is drawn."""
    # Each poll redraws its own place. Should it arrive when the page is half drawn or half left,
    # a missing place blanks the browser's whole page; only the very first always exists.
    place = st.empty()
    watches: list[_Watch] = []
    st.session_state.update(watches=watches, held=False)
    yield
    if not watches:
        return
    drawing = True

    @st.fragment(run_every=min(each.seconds for each in watches))
    def poll() -> None:
        if drawing:
            return
        if signed_in() is None:
            st.rerun()
        if any(each.probe() != each.seen for each in watches) and not st.session_state["held"]:
            st.rerun()

    with place:
        poll()
    drawing = False

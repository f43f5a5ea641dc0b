"""Runs what the editor asks for, and turns any failure into a sentence."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import autosave
from pages.kit.current_user import who
from pages.kit.failures import explain
from pages.kit.i18n import _
from pages.kit.layout import note
from pages.kit.links import draft_in_address
from pages.kit.streamlit_internals import only_a_fragment_runs
from pages.kit.text import Text, plain
from pipeline import newsroom

Action = Callable[..., object]


def attempt(action: Action, /, *args: object, done: Text = "", **kw: object) -> Any:
    """Saves any typing, runs `action`, and says `done` or why it failed. Suits `on_click`.

    Returns whether it worked; typed as Any because Streamlit's types want a callback to give None.
    """
    try:
        who()
        autosave.save_typing()
        action(*args, **kw)
    except Exception as error:
        toast(explain(error), failed=True)
        return False
    if done:
        toast(done)
    return True


def button(label: str, action: Action, /, *args: object, done: Text = "", **looks: Any) -> None:
    """A tap attempts `action(*args)`. `looks` are Streamlit's own options, such as `key`."""
    st.button(label, on_click=partial(attempt, action, *args, done=done), **looks)


def desk_button(label: str, action: Action, /, *args: object, **options: Any) -> None:
    """`button` for a desk function, which takes the newsroom first and the editor's name last."""
    button(label, action, newsroom.current(), *args, who(), **options)


def submit(label: str, action: Action, /, *args: object, **looks: Any) -> None:
    """`button`, for a form."""
    st.form_submit_button(label, on_click=partial(attempt, action, *args), **looks)


def attempt_on(draft_id: int, action: Action, /, *args: object, **kw: Any) -> Any:
    """`attempt`, if that draft is still open: its controls outlast it while the next is drawn."""
    if draft_in_address() == draft_id:
        return attempt(action, *args, **kw)
    toast(_("The page was changing to another story, so nothing was done."), failed=True)
    return False


def acts_on(
    draft_id: int, key: str, action: Action, /, *args: object, **kw: object
) -> dict[str, Any]:
    """A button's arguments. With the draft in its key, a late tap cannot reach the next draft."""
    return {
        "key": f"{key}-of-{draft_id}",
        "on_click": attempt_on,
        "args": (draft_id, action, *args),
        "kwargs": kw,
    }


@contextmanager
def guarded() -> Iterator[None]:
    """Shows a failure inside the block in its place. The rest of the page still draws."""
    try:
        yield
    except Exception as error:
        note(explain(error), "bad")


def toast(text: Text, *, failed: bool = False) -> None:
    """Waits for the end of the run, so that a rerun or a change of page cannot swallow it."""
    st.session_state.setdefault("toasts", []).append((plain(text), failed))
    if only_a_fragment_runs():  # the shell is no part of this run
        show_toasts()


def show_toasts() -> None:
    waiting = st.session_state.get("toasts", [])
    while waiting:
        text, failed = waiting[0]
        icon = ":material/error:" if failed else ":material/check_circle:"
        st.toast(text, icon=icon, duration=20 if failed else "short")
        del waiting[0]

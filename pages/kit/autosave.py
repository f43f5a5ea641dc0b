"""A text box that saves as the editor types.

Each keystroke goes to the browser's localStorage and stays there until the server has answered
for it. One component, which the shell mounts on every page, carries all unanswered edits as widget
state. Streamlit sends that state with every tap, so no button can overtake the typing before it.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core.messages import WartaError
from pages.kit.current_user import who
from pages.kit.failures import explain
from pages.kit.i18n import _
from pages.kit.text import asset
from pages.kit.times import clock
from pipeline import newsroom
from pipeline.drafts.kept_texts import Kept

# Takes the text and the version that it was typed over. Returns the version to build on next.
Save = Callable[[str, int], int]


@dataclass
class _Box:
    save: Save
    answered: str = ""  # the id of the last edit that was handled
    burst: str = ""  # edits of one burst follow each other without waiting for answers
    version: int = 0
    wiped: tuple[str, int] = ("", 0)  # a burst, and how many of its wiped texts are handled
    refusal: str = ""
    kept: str | None = None  # the refused text, where the desk has stored it
    saved_at: str = ""


def live_text(
    label: str,
    *,
    key: str,
    value: str,
    version: int,
    save: Save,
    limit: int | None = None,
    length: int | None = None,
    weighted: bool = False,
    rows: int = 6,
    placeholder: str = "",
    status: str = "",
    disabled: bool = False,
) -> None:
    """`key` names the text itself, such as "headline-12", and is the same on every page.

    `save` runs before the page is drawn. If it raises, the box keeps the text and shows why.
    `length` is that of `value` where it is not `len`; `weighted` counts new typing as X does.
    With `rows=1` the text is one line. `status` takes the place of "Saved 07.12".
    """
    box = _boxes().setdefault(key, _Box(save))
    box.save = save
    saved = _("Saved {time}", time=box.saved_at) if box.saved_at else ""
    data = {
        "key": key,
        "label": label,
        "value": value,
        "version": version,
        "answered": box.answered,
        "refusal": box.refusal,
        "kept": box.kept is not None,
        "status": status or saved,
        "limit": limit,
        "length": len(value) if length is None else length,
        "weighted": weighted,
        "rows": rows,
        "placeholder": placeholder,
        "disabled": disabled,
        "words": {
            "saving": _("Saving…"),
            "waiting": _("Not saved yet. Kept on this device."),
            "kept": _("Kept, but not yet used."),
            "retry": _("Try again"),
            "theirs": _("Saved meanwhile:"),
            "overwrite": _("Use mine"),
            "discard": _("Discard my changes"),
        },
    }
    mount("typing_box", f"box-{key}", data)


def deliver() -> None:
    save_typing()
    saved = {key: box.answered for key, box in _boxes().items() if not box.refusal}
    kept = {key: box.answered for key, box in _boxes().items() if box.kept is not None}
    with st.container(key="unseen-autosave"):
        mount("autosave", "autosave", {"saved": saved, "kept": kept}, on_post_change=save_typing)


def save_typing() -> None:
    post = (st.session_state.get("autosave") or {}).get("post") or {}
    # After a restart or a long sleep, Streamlit replays the last post, answered or not.
    if post.get("session") != session_id():
        return
    boxes = _boxes()
    for key, edit in post["edits"].items():
        if key in boxes and boxes[key].answered != edit["id"]:
            _save(boxes[key], edit)


def holds(text: str) -> bool:
    """Whether a box in this tab still shows this refused text."""
    return any(box.kept == text for box in _boxes().values())


def release(text: str) -> None:
    """A refused text has been settled elsewhere, so its box goes back to the saved one."""
    for box in _boxes().values():
        if box.kept == text:
            box.refusal, box.kept = "", None


def _save(box: _Box, edit: dict[str, Any]) -> None:
    def save(text: str) -> None:
        base = max(edit["base"], box.version) if edit["burst"] == box.burst else edit["base"]
        box.version, box.burst = box.save(text, base), edit["burst"]

    now = clock(newsroom.current().now())
    handled = box.wiped[1] if box.wiped[0] == edit["burst"] else 0
    try:
        who()
        for text in edit["wiped"][handled:]:
            with suppress(WartaError):  # it is only bound for History
                save(text)
        box.wiped = edit["burst"], len(edit["wiped"])
        save(edit["text"])
        box.refusal, box.kept, box.saved_at = "", None, now
    except Exception as error:
        box.refusal, box.kept = explain(error), edit["text"] if isinstance(error, Kept) else None
    box.answered = edit["id"]


def mount(script: str, key: str, data: dict[str, Any], **callbacks: Any) -> None:
    """Draws assets/SCRIPT.js, which may use the shared store of edits.js."""
    component = st.components.v2.component(
        f"warta_{script}", js=asset("edits.js") + asset(f"{script}.js"), isolate_styles=False
    )
    component(key=key, data=data | {"session": session_id(), "author": who()}, **callbacks)


def session_id() -> str:
    """Tells one open browser tab from another."""
    return str(st.session_state.setdefault("session-id", secrets.token_hex(8)))


def _boxes() -> dict[str, _Box]:
    return st.session_state.setdefault("boxes", {})  # type: ignore[no-any-return]

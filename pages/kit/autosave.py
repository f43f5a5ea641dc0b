"""A text box that saves as the editor types.

Each keystroke goes to the browser's localStorage and stays there until the server has answered
for it. One courier, which the shell mounts on every page, carries all unanswered edits as widget
state. Streamlit sends that state with every tap, so no button can overtake the typing before it.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.kit.current_user import who
from pages.kit.failures import explain
from pages.kit.i18n import _
from pages.kit.text import asset
from pages.kit.times import clock
from pipeline import newsroom

# Takes the text and the version that it was typed over. Returns the version to build on next.
Save = Callable[[str, int], int]


@dataclass
class _Box:
    save: Save
    answered: str = ""  # the id of the last edit that was handled
    burst: str = ""  # edits of one burst follow each other without waiting for answers
    version: int = 0
    refusal: str = ""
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
    with st.container(key="unseen-courier"):
        mount("courier", "courier", {"saved": saved}, on_post_change=save_typing)


def save_typing() -> None:
    post = (st.session_state.get("courier") or {}).get("post") or {}
    # After a restart or a long sleep, Streamlit replays the last post, answered or not.
    if post.get("session") != session_id():
        return
    boxes = _boxes()
    for key, edit in post["edits"].items():
        if key in boxes and boxes[key].answered != edit["id"]:
            _save(boxes[key], edit)


def _save(box: _Box, edit: dict[str, Any]) -> None:
    base = max(edit["base"], box.version) if edit["burst"] == box.burst else edit["base"]
    now = clock(newsroom.current().now())
    try:
        who()
        box.version = box.save(edit["text"], base)
        box.burst, box.refusal, box.saved_at = edit["burst"], "", now
    except Exception as error:
        box.refusal = explain(error)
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

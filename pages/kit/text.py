"""Keeps outside text from being read as Markdown or HTML."""

import re
from functools import cache
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from core.messages import Message
from pages.kit.i18n import say

ASSETS = Path(__file__).parent / "assets"

# Markup is a str too, and is the only kind that the kit leaves unescaped.
Text = str | Message

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, icons, emoji and arrows after it has undone the escapes. A zero-width
# space at these places leaves it nothing to find.
_FOUND_LATE = re.compile(
    r"(?<=:)(?=[^\s\d])|(?<=:)(?=\d+:)|(?<=www)(?=\.)|(?<=\S@)|(?<=[-<>~])(?=[->=])", re.I
)


def plain(text: Text) -> str:
    """One line that a label, caption or toast shows as it is."""
    line = _FOUND_LATE.sub("\u200b", " ".join(say(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", line)


def markup(template: str, /, **values: object) -> Markup:
    """`template` is our own HTML. Each value is escaped, unless it is Markup itself."""
    said = {name: say(v) if isinstance(v, Message) else v for name, v in values.items()}
    return Markup(template).format(**said)


def html(template: str, /, **values: object) -> None:
    st.html(str(markup(template, **values)))


def stylesheet(name: str) -> None:
    """Adds a file of assets/ to this page."""
    st.html(f"<style>{asset(name)}</style>")


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")

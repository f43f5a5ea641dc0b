"""The pieces that pages are laid out with. All of them escape the text they are given."""

import math
from typing import Literal

import streamlit as st
from markupsafe import Markup

from pages.kit.streamlit_internals import Container
from pages.kit.text import Text, html, markup

Tone = Literal["plain", "info", "good", "warn", "bad"]


def header(title: Text, lead: Text = "") -> None:
    html('<div class="w-header"><h1>{title}</h1><p>{lead}</p></div>', title=title, lead=lead)


def heading(title: Text, *beside: Text) -> None:
    html('<div class="w-heading"><h2>{title}</h2>{rest}</div>', title=title, rest=spans(*beside))


def paragraph(text: Text) -> None:
    """Line breaks are kept."""
    html('<p class="w-paragraph">{text}</p>', text=text)


def byline(*parts: Text | None) -> None:
    """A quiet row of badges and short facts. Empty parts are left out."""
    html('<div class="w-byline">{parts}</div>', parts=spans(*parts))


def badge(label: Text, tone: Tone = "plain") -> Markup:
    """For `byline`, `heading` and `html`."""
    return markup('<span class="w-badge w-{tone}">{label}</span>', label=label, tone=tone)


def note(text: Text, tone: Tone = "info") -> None:
    role = "alert" if tone == "bad" else "status"
    html('<div class="w-note w-{tone}" role="{role}">{text}</div>', text=text, tone=tone, role=role)


def empty(title: Text, hint: Text = "") -> Container:
    """Says why there is nothing here. Put the way forward in the container that it returns."""
    html('<div class="w-empty"><h2>{title}</h2><p>{hint}</p></div>', title=title, hint=hint)
    return st.container(horizontal=True, horizontal_alignment="center")


def progress(label: Text, done: int = 0, total: int = 0) -> None:
    """With no total, the bar only shows that work goes on."""
    html(
        '<div class="w-progress" role="status">{label}<div class="{kind}">'
        '<i style="width:{percent}%"></i></div></div>',
        label=label,
        kind="w-track" if total else "w-track w-endless",
        percent=math.ceil(100 * done / total) if total else 30,
    )


def panel(key: str) -> Container:
    """A raised card. Its class is `st-key-panel-KEY`."""
    return st.container(key=f"panel-{key}")


def action_bar() -> Container:
    """Stays at the foot of the screen. A page has at most one."""
    return st.container(key="action-bar", horizontal=True, vertical_alignment="center")


def spans(*parts: Text | None) -> Markup:
    return Markup().join(markup("<span>{part}</span>", part=part) for part in parts if part)

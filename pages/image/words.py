"""The card's words, saved and redrawn as they are typed."""

import streamlit as st

from core.contracts.base import Part
from core.contracts.drafts import Card
from core.contracts.images import MAX_ALT_TEXT
from core.slides.words import TextField
from pages import kit
from pages.kit import _
from pipeline.desk import card_edits
from pipeline.desk.drafts import DraftView


def draw_headline(draft: DraftView, card: Card, locked: bool) -> None:
    with kit.panel("card-headline"):
        _box(_("Headline"), "headline", draft, card, locked)
        with st.container(key="headline-findings"):
            for finding in draft.checks[Part.IMAGE].findings:
                kit.note(finding.message, "bad" if finding.severity == "error" else "warn")
        _box(_("Category"), "category", draft, card, locked)


def draw_details(draft: DraftView, card: Card, locked: bool) -> None:
    with kit.panel("card-details"):
        _box(_("Art credit"), "credit", draft, card, locked)
        _box(_("Alt text"), "alt_text", draft, card, locked, rows=2, limit=MAX_ALT_TEXT)


def _box(
    label: str,
    field: TextField,
    draft: DraftView,
    card: Card,
    locked: bool,
    *,
    rows: int = 1,
    limit: int | None = None,
) -> None:
    room, by, typist = kit.room(), kit.who(), kit.typist()
    kit.live_text(
        label,
        key=f"{field}-{draft.id}",
        value=getattr(card.spec, field),
        version=draft.revision,
        save=lambda text, base: card_edits.save_text(room, draft.id, field, text, base, by, typist),
        rows=rows,
        limit=limit,
        disabled=locked,
    )

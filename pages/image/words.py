"""A picture's words, saved and redrawn as they are typed."""

import streamlit as st

from core.contracts.base import Part
from core.contracts.drafts import Card
from core.contracts.images import MAX_ALT_TEXT
from core.slides.words import FIELD_NAMES, FIELDS, KIND_NAMES, TextField, box_name, text_in
from pages import kit
from pages.kit import _
from pipeline.desk import card_edits
from pipeline.desk.drafts import DraftView

_ROWS: dict[TextField, int] = {"body": 4, "items": 6, "matches": 4, "alt_text": 2}


def draw_words(draft: DraftView, card: Card, locked: bool) -> None:
    pictures, fields = draft.content.pictures, FIELDS[card.spec.kind]
    place = pictures.index(card)
    with kit.panel("card-headline"):
        if draft.content.is_carousel:
            title = _("Slide {number} of {count}", number=place + 1, count=len(pictures))
            kit.heading(title, KIND_NAMES[card.spec.kind])
        for field in sorted(fields, key=list(FIELD_NAMES).index):
            if field != "category":
                _box(field, draft, card, locked)
        with st.container(key="headline-findings"):
            for finding in draft.checks[Part.IMAGE].findings:
                if finding.slide in (place, None):
                    kit.note(finding.message, "bad" if finding.severity == "error" else "warn")
        if "category" in fields or card.spec.category:
            _box("category", draft, card, locked)


def draw_details(draft: DraftView, card: Card, locked: bool) -> None:
    with kit.panel("card-details"):
        if card.art or card.spec.credit or card.spec.kind == "cover":
            _box("credit", draft, card, locked)
        _box("alt_text", draft, card, locked)


def _box(field: TextField, draft: DraftView, card: Card, locked: bool) -> None:
    room, by, typist = kit.room(), kit.who(), kit.typist()
    hints = {
        "items": _("One item on each line"),
        "matches": _("One on each line: Garuda 3-1 Elang, or Garuda vs Elang, 12 February"),
    }
    kit.live_text(
        kit.say(FIELD_NAMES[field]),
        key=f"{box_name(field, card.id).replace(':', '-')}-{draft.id}",
        value=text_in(card.spec, field),
        version=draft.revision,
        save=lambda text, base: card_edits.save_text(
            room, draft.id, field, text, base, by, typist, card.id
        ),
        rows=_ROWS.get(field, 1),
        limit=MAX_ALT_TEXT if field == "alt_text" else None,
        placeholder=hints.get(field, ""),
        disabled=locked,
    )

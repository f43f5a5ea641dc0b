"""Layout, cropping and the focal point."""

from typing import Any

import streamlit as st

from core.contracts.drafts import Card
from pages import kit
from pages.kit import _
from pipeline.desk import card_edits
from pipeline.desk.drafts import DraftView


def draw_arrangement(draft: DraftView, card: Card, locked: bool) -> None:
    def bound(field: str) -> dict[str, Any]:
        """A widget that shows the stored value, whoever set it, and saves a change to it."""
        key = f"card-{field}-{draft.id}-{card.id}"
        st.session_state[key] = getattr(card.spec, field)
        return {
            "key": key,
            "on_change": _save,
            "args": (draft.id, card.id, field, key),
            "disabled": locked,
        }

    names = kit.layout_labels()
    with kit.panel("card-layout"):
        st.segmented_control(
            _("Layout"), names, format_func=names.__getitem__, width="stretch", **bound("layout")
        )
        if card.art:
            st.toggle(_("Crop the art to fill the card"), **bound("crop"))
        if card.art and card.spec.crop:
            for label, field in (
                (_("Focal point, left to right"), "focal_x"),
                (_("Focal point, top to bottom"), "focal_y"),
            ):
                st.slider(label, 0.0, 1.0, step=0.05, format="percent", **bound(field))


def _save(draft_id: int, slide: int, field: str, key: str) -> None:
    change = {field: st.session_state[key]}
    kit.attempt_on(draft_id, card_edits.arrange, kit.room(), draft_id, kit.who(), slide, **change)

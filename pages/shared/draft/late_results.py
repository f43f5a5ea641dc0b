"""Paid results that did not go into the draft, and the way to use them after all."""

import streamlit as st

from core.contracts.base import Stage
from pages import kit
from pages.kit import _
from pipeline.desk import draft_edits, late_results, thumbnails
from pipeline.desk.drafts import DraftView


def draw_late_results(view: DraftView) -> None:
    room = kit.room()
    results = [each for each in late_results.unused(room, view.id) if each.part not in view.frozen]
    if not results:
        return
    title = _("Results that were set aside ({count})", count=len(results))
    with st.expander(title, icon=":material/inventory_2:"):
        kit.byline(
            _(
                "These arrived after the draft had been edited, approved or sent back. Using one "
                "costs nothing, and withdraws any approval."
            )
        )
        for result in results:
            kit.heading(Stage(result.part).label, result.author, kit.moment(result.at))
            if result.card and (small := thumbnails.of_card(room, result.card)):
                st.image(small, width=128, alt=_("The card"))
            kit.paragraph(result.text)
            what = room, view.id, result.number, result.part, kit.who()
            st.button(
                _("Use this"),
                **kit.acts_on(view.id, f"use-late{result.number}", draft_edits.restore, *what),
            )

"""The card studio: each picture as it will be sent, and everything that changes it."""

import streamlit as st

from core.contracts.base import Part
from core.contracts.drafts import Card, DraftKind
from pages import kit
from pages.image.arrangement import draw_arrangement
from pages.image.art import draw_art
from pages.image.download import download_button
from pages.image.slides import chosen_slide, draw_slide_actions, draw_strip
from pages.image.words import draw_details, draw_words
from pages.kit import _
from pages.shared.draft.carousel_switch import carousel_switch
from pages.shared.draft.chooser import choose_draft
from pages.shared.draft.header import open_draft
from pages.shared.draft.reruns import rerun_button, work_on
from pipeline.desk import art, card_edits, draft_edits
from pipeline.desk.drafts import DraftView


def render() -> None:
    if (draft_id := choose_draft()) is None:
        return
    kit.stylesheet("image.css")
    draft = open_draft(draft_id)
    painting = art.was_last_asked_for(kit.room(), draft.id) and draft.content.image is not None
    with st.container(key="card-news"):
        if not painting:
            work_on(draft, Part.IMAGE)
            _announce_failure(draft)
        _draw_news(draft)
    if draft.content.pictures:
        card, locked = chosen_slide(draft), Part.IMAGE in draft.frozen
        with st.container(key="slides", gap="xsmall"):
            if draft.content.is_carousel:
                draw_strip(draft, card)
            with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
                if not locked:
                    draw_slide_actions(draft, card)
                carousel_switch(draft)
        with st.container(key="studio"):
            left, right = st.columns([5, 6], gap="medium")
        with left, st.container(key="card-preview"):
            _draw_preview(draft, card)
        with right:
            draw_words(draft, card, locked)
            draw_arrangement(draft, card, locked)
            art_place = st.container()
            draw_details(draft, card, locked)
        _draw_actions(draft)
        with art_place, kit.guarded():  # last, since it may wait for other sites' pictures
            draw_art(draft, card, locked, painting=painting)
    elif draft.kind is DraftKind.OWN:
        with kit.empty(_("No card yet"), _("Upload a picture or draw a card.")):
            kit.link("compose", _("Add pictures"), draft=draft.id)
    elif draft.busy:
        kit.empty(_("No card yet"), _("The card follows once the Instagram caption is written."))
    else:
        with kit.empty(_("No card yet"), _("The card is made from the Instagram caption.")):
            what = kit.room(), draft.id, Part.IMAGE, kit.who()
            st.button(
                _("Make the card"),
                type="primary",
                **kit.acts_on(draft.id, "make-card", draft_edits.rerun, *what),
            )
            kit.link("captions", _("Go to Captions"), draft=draft.id)


def _announce_failure(draft: DraftView) -> None:
    """Rerun is pressed at the foot of the screen, from where the page's top may be out of sight."""
    key, busy = f"card-was-busy-{draft.id}", Part.IMAGE in draft.busy
    if st.session_state.get(key) and not busy:
        for work in draft.work:
            if work.part is Part.IMAGE and work.error:
                kit.toast(work.error, failed=True)
    st.session_state[key] = busy


def _draw_news(draft: DraftView) -> None:
    if Part.IMAGE in draft.frozen:
        kit.note(_("This card is posted, so it can no longer change."))
    elif Part.IMAGE in draft.content.outdated:
        kit.note(
            _("Outdated: the Instagram caption has changed. Rerun the card or edit its headline."),
            "warn",
        )
    for note in draft.content.notes.get(Part.IMAGE, []):
        kit.note(note)


def _draw_preview(draft: DraftView, card: Card) -> None:
    room = kit.room()
    in_grid = st.session_state.get("card-in-grid", False)
    preview = card_edits.preview(room, card, in_grid=in_grid)
    st.image(
        preview.jpeg, width="stretch", output_format="JPEG", alt=card.spec.alt_text or _("The card")
    )
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.toggle(_("Profile grid crop"), key="card-in-grid")
        download_button(draft.id, card.id)
    if preview.warning:
        kit.note(preview.warning, "warn")


def _draw_actions(draft: DraftView) -> None:
    with kit.action_bar():
        rerun_button(draft, Part.IMAGE)
        st.button(_("Go to Review"), type="primary", on_click=kit.go, args=("review", draft.id))

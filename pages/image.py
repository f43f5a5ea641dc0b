"""The card studio: the card as it will be sent, and everything that changes it."""

import streamlit as st

from core.contracts.drafts import Card, Part
from core.contracts.work import TaskState
from pages import kit
from pages.image_parts.arrangement import draw_arrangement
from pages.image_parts.art import draw_art
from pages.image_parts.words import draw_details, draw_headline
from pages.kit import _
from pages.kit.chooser import choose_draft
from pipeline.desk import cards, drafts, editing
from pipeline.desk.drafts import DraftView


def render() -> None:
    if (draft_id := choose_draft()) is None:
        return
    room = kit.room()
    kit.stylesheet("image.css")
    pulse = drafts.pulse(room, draft_id)
    draft = drafts.view(room, draft_id)
    with st.container(key="card-news"):
        _draw_news(draft)
    if card := draft.content.image:
        locked = Part.IMAGE in draft.frozen
        with st.container(key="studio"):
            left, right = st.columns([5, 6], gap="medium")
        with left, st.container(key="card-preview"):
            _draw_preview(draft, card)
        with right:
            draw_headline(draft, card, locked)
            draw_arrangement(draft, card, locked)
            art = st.container()
            draw_details(draft, card, locked)
        _draw_actions(draft)
        with art, kit.guarded():  # last, since it may wait for other sites' pictures
            draw_art(draft, card, locked)
    elif not draft.busy:
        with kit.empty(_("No card yet"), _("The card is made from the Instagram caption.")):
            st.button(_("Make the card"), type="primary", on_click=_rerun, args=(draft.id, False))
            kit.link("captions", _("Go to Captions"), draft=draft.id)
    kit.watch(
        lambda: drafts.pulse(room, draft_id), busy=True, seconds=1 if draft.busy else 5, seen=pulse
    )


def _draw_news(draft: DraftView) -> None:
    if Part.IMAGE in draft.busy:
        kit.progress(_("Making the card…"))
    elif draft.busy and not draft.content.image:
        kit.progress(_("The card follows once the Instagram caption is written."))
    for work in draft.work:
        if work.part is Part.IMAGE and work.state is TaskState.FAILED and work.error:
            kit.note(work.error, "bad")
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
    preview = cards.preview(room, card, in_grid=in_grid)
    st.image(preview.jpeg, width="stretch", output_format="JPEG")
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.toggle(_("Profile grid crop"), key="card-in-grid")
        st.download_button(
            _("Download"),
            drafts.file(room, card.jpeg),
            file_name=f"card-{draft.id}.jpg",
            mime="image/jpeg",
            icon=":material/download:",
            on_click="ignore",
        )
    if preview.warning:
        kit.note(preview.warning, "warn")


def _draw_actions(draft: DraftView) -> None:
    closed = Part.IMAGE in draft.frozen | draft.busy
    by_hand = Part.IMAGE in draft.content.hand_edited
    # A new key after each rerun closes the popover and empties its box.
    reruns = st.session_state.get("card-reruns", 0)
    with kit.action_bar():
        with (
            st.popover(
                _("Rerun"), icon=":material/refresh:", disabled=closed, key=f"rerun-{reruns}"
            ),
            st.form(f"card-rerun-{reruns}", border=False),
        ):
            kit.paragraph(_("Writes the card's words again. Its art, layout and focus stay."))
            st.text_input(
                _("Instruction for the model (optional)"),
                key=f"card-instruction-{reruns}",
                placeholder=_("Shorter"),
            )
            if by_hand:
                kit.note(
                    _("Words edited by hand will be replaced. They stay in the history."), "warn"
                )
            st.form_submit_button(
                _("Replace my edits") if by_hand else _("Rerun the card"),
                on_click=_rerun,
                args=(draft.id, by_hand),
            )
        st.button(
            _("Go to Review"),
            type="primary",
            on_click=kit.attempt,
            args=(kit.go, "review", draft.id),
        )


def _rerun(draft_id: int, replace_edits: bool) -> None:
    reruns = st.session_state.get("card-reruns", 0)
    if kit.attempt(
        editing.rerun,
        kit.room(),
        draft_id,
        Part.IMAGE,
        kit.who(),
        instruction=st.session_state.get(f"card-instruction-{reruns}", ""),
        replace_edits=replace_edits,
    ):
        st.session_state["card-reruns"] = reruns + 1

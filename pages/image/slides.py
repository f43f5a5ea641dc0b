"""The strip of a carousel's slides, and the buttons that add, move and remove one."""

from base64 import b64encode

import streamlit as st

from core.contracts.base import Part
from core.contracts.drafts import Card, DraftKind
from core.contracts.images import MAX_SLIDES, SlideKind
from core.slides.words import KIND_NAMES
from pages import kit
from pages.kit import _
from pipeline.desk import slide_edits, thumbnails
from pipeline.desk.drafts import DraftView


def chosen_slide(draft: DraftView) -> Card:
    """The one that this tab has open, wherever it has moved. If it is gone, the first."""
    chosen = st.session_state.get(f"slide-{draft.id}")
    card = draft.content.slide(chosen) if chosen is not None else None
    card = card or draft.content.pictures[0]
    _choose(draft.id, card.id)
    return card


def draw_strip(draft: DraftView, chosen: Card) -> None:
    check = draft.checks.get(Part.IMAGE)
    faulty = {finding.slide for finding in check.errors} if check else set()
    with st.container(key="slide-strip"):
        for place, card in enumerate(draft.content.pictures):
            state = "open" if card.id == chosen.id else "shut"
            with st.container(key=f"slide-{state}-{card.id}", gap=None):
                small = b64encode(thumbnails.of_card(kit.room(), card.jpeg) or b"").decode()
                kit.html('<img alt="" src="data:image/jpeg;base64,{small}">', small=small)
                st.button(
                    f"{place + 1} ⚠" if place in faulty else str(place + 1),
                    key=f"open-slide-{card.id}",
                    width="stretch",
                    on_click=_choose,
                    args=(draft.id, card.id),
                )


def draw_slide_actions(draft: DraftView, card: Card) -> None:
    room, by, pictures = kit.room(), kit.who(), draft.content.pictures
    place = pictures.index(card)
    first_free = 0 if draft.kind is DraftKind.OWN else 1  # the cover of news stays
    with st.container(horizontal=True, gap="xsmall", width="content", key="slide-actions"):
        if draft.content.is_carousel:
            for label, icon, to in (
                (_("Move earlier"), "arrow_back", place - 1),
                (_("Move later"), "arrow_forward", place + 1),
            ):
                what = room, draft.id, card.id, to, by
                st.button(
                    label,
                    icon=f":material/{icon}:",
                    disabled=min(place, to) < first_free or to == len(pictures),
                    **kit.acts_on(draft.id, f"move-{card.id}-{to}", slide_edits.move, *what),
                )
            st.button(
                _("Remove slide"),
                icon=":material/delete:",
                disabled=place < first_free,
                **kit.acts_on(draft.id, f"remove-{card.id}", _remove, draft, card),
            )
        full = len(pictures) == MAX_SLIDES
        # A key that changes with the slides, so that the menu closes once one is added.
        menu = f"add-slide-{card.id}-{len(pictures)}"
        with st.popover(_("Add a slide"), icon=":material/add:", disabled=full, key=menu):
            for kind in (each for each in KIND_NAMES if each != "cover"):
                st.button(
                    kit.say(KIND_NAMES[kind]),
                    type="tertiary",
                    **kit.acts_on(draft.id, f"{menu}-{kind}", _add, draft.id, kind, card.id),
                )


def _choose(draft_id: int, slide: int) -> None:
    st.session_state[f"slide-{draft_id}"] = slide


def _add(draft_id: int, kind: SlideKind, after: int) -> None:
    _choose(draft_id, slide_edits.add(kit.room(), draft_id, kind, after, kit.who()))


def _remove(draft: DraftView, card: Card) -> None:
    pictures = draft.content.pictures
    slide_edits.remove(kit.room(), draft.id, card.id, kit.who())
    _choose(draft.id, pictures[max(pictures.index(card) - 1, 0)].id)
    kit.toast(_("Slide removed. History can bring it back."))

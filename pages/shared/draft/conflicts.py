"""A text that is not in the draft, beside the one that is."""

import streamlit as st

from core.contracts.base import Part, Stage
from core.messages import msg
from core.slides.words import named_box
from pages import kit
from pages.kit import _, autosave
from pages.shared.draft.history import word_diff
from pipeline.desk import card_edits, draft_edits
from pipeline.desk.drafts import Conflict, DraftView


def two_versions(view: DraftView, conflict: Conflict) -> None:
    room, name, typist = kit.room(), kit.who(), kit.typist()
    mine = conflict.typist == typist
    if conflict.passed_over_by and not mine:
        return

    fault, removed, where = None, False, Stage(conflict.part).label
    if conflict.part is Part.IMAGE:
        field, slide = named_box(conflict.field)
        fault = card_edits.text_fault(room, view.id, field, conflict.text, slide)
        card = view.content.slide(slide)
        removed = card is None
        if card and view.content.is_carousel:
            where = msg("Slide {number}", number=view.content.pictures.index(card) + 1)

    def resolve(use_kept: bool) -> None:
        draft_edits.resolve_conflict(room, conflict.id, name, use_kept=use_kept, typist=typist)
        autosave.release(conflict.text)

    def choice(title: str, text: str, other: str, label: str, *, use_kept: bool) -> None:
        kit.html(
            '<div class="w-choice"><b>{title}</b><p class="w-paragraph">{text}</p></div>',
            title=title,
            text=word_diff(other, text, show_removed=False),
        )
        if use_kept and fault:
            kit.byline(_("The card cannot take this text. Change it on the Image page."))
            return
        st.button(
            label,
            disabled=use_kept and conflict.part in view.frozen,
            **kit.acts_on(view.id, f"resolve-{conflict.id}-{use_kept}", resolve, use_kept),
        )

    saved, typed = conflict.saved, conflict.text
    with st.container(key=f"conflict-{conflict.id}", gap="xsmall"):
        kit.heading(
            _("Two versions"),
            where if conflict.field else "",
            fault or (conflict.reason if conflict.reason and (mine or conflict.field) else ""),
        )
        if conflict.passed_over_by:
            kit.note(_("{name} chose the saved text.", name=conflict.passed_over_by))
        whose = _("Typed by {name} at {time}", name=conflict.author, time=kit.moment(conflict.at))
        title, label = (_("Yours"), _("Use mine")) if mine else (whose, _("Use this text"))
        if removed:  # so there is no saved text to choose
            choice(title, typed, typed, _("Discard this text"), use_kept=False)
            return
        choice(_("Saved now"), saved, typed, _("Keep the saved text"), use_kept=False)
        choice(title, typed, saved, label, use_kept=True)

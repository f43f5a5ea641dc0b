"""Asks one part's agent to try again."""

import streamlit as st

from core.contracts.drafts import PLATFORM_OF, Part
from core.contracts.work import OPEN_STATES, Stage, TaskState
from pages import kit
from pages.kit import _
from pages.kit.dialogs import close_dialog, dialog, open_dialog
from pipeline.desk import draft_edits
from pipeline.desk.drafts import DraftView


def rerun_button(view: DraftView, part: Part) -> None:
    label = {
        Part.RESEARCH: _("Rerun research"),
        Part.CAPTION_X: _("Rerun X caption"),
        Part.CAPTION_IG: _("Rerun Instagram caption"),
        Part.IMAGE: _("Rerun card"),
    }[part]
    name = f"rerun-{part}"
    st.button(
        label,
        icon=":material/refresh:",
        type="tertiary",
        disabled=part in view.frozen or _being_made(view, part),
        **kit.acts_on(view.id, name, open_dialog, view.id, name),
    )
    dialog(view.id, name, label, _form, view, part)


def work_on(view: DraftView, part: Part) -> None:
    """What this part's agents are doing, or why they stopped."""
    for work in view.work:
        if work.part is not part:
            continue
        if work.state is TaskState.PAUSED:
            kit.note(_("{stage} is paused. Resume it on Health.", stage=work.stage.label), "warn")
        elif work.state in OPEN_STATES:
            kit.progress(_("{stage}: at work…", stage=work.stage.label))
        elif work.state is TaskState.FAILED and work.error:
            kit.note(_("{stage} failed: {why}", stage=work.stage.label, why=work.error), "bad")


def _being_made(view: DraftView, part: Part) -> bool:
    return any(work.stage is Stage(part) and work.state in OPEN_STATES for work in view.work)


def _form(view: DraftView, part: Part) -> None:
    edited = part in view.content.hand_edited

    def rerun() -> None:
        instruction = st.session_state.get("instruction", "")
        draft_edits.rerun(
            kit.room(), view.id, part, kit.who(), instruction=instruction, replace_edits=edited
        )
        close_dialog()

    with st.form("rerun-form", border=False):
        if edited:
            kit.note(_("This would replace edits made by hand. They stay in the history."), "warn")
        if part in PLATFORM_OF:
            st.text_input(_("Instruction (optional)"), key="instruction", placeholder=_("shorter"))
        else:
            kit.paragraph(_("Only this stage is redone. Earlier versions stay in the history."))
        st.form_submit_button(
            _("Replace the edits") if edited else _("Rerun"),
            # A tap on the plain button must never count as consent to the warning.
            key=f"rerun-now-{edited}",
            type="primary",
            width="stretch",
            on_click=kit.attempt,
            args=(rerun,),
        )

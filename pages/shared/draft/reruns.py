"""Asks one part's agent to try again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from core.contracts.base import PLATFORM_OF, Part, Stage
from core.contracts.publishing import DeliveryState
from core.contracts.work import OPEN_STATES, TaskState
from core.draft_rules import value_of
from pages import kit
from pages.kit import _
from pages.kit.dialogs import close_dialog, dialog, open_dialog
from pages.shared.draft.history import word_diff
from pipeline.desk import draft_edits, drafts
from pipeline.desk.drafts import DraftView
from pipeline.stages.remaking import Overtaken


def rerun_button(view: DraftView, part: Part) -> None:
    if part in PLATFORM_OF:
        label = _("Rerun {platform} caption", platform=PLATFORM_OF[part].label)
    else:
        label = {Part.RESEARCH: _("Rerun research"), Part.IMAGE: _("Rerun card")}[part]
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


def scheduled_posts(view: DraftView) -> str:
    return ", ".join(
        f"{kit.say(each.name)} ({kit.moment(each.due_at)})"
        for each in (*view.deliveries, view.story)
        if each and each.id in view.unsent and each.state is DeliveryState.SCHEDULED
    )


@contextmanager
def closing_dialog() -> Iterator[None]:
    """Around a redo. If it is overtaken, `warnings` says so: a toast would cover them."""
    try:
        yield
    except Overtaken as overtaken:
        st.session_state["overtaken"] = overtaken.message
    else:
        close_dialog()


def warnings(opened: DraftView, view: DraftView, parts: Iterable[Part]) -> None:
    """What a redo would undo. `opened` is the draft as the page behind the dialog shows it."""
    with st.container(gap="xsmall"):  # always there, so that the fields below keep their place
        if overtaken := st.session_state.pop("overtaken", None):
            kit.note(overtaken, "bad")
        if posts := scheduled_posts(view):
            kit.note(_("This cancels what is scheduled: {posts}.", posts=posts), "warn")
        elif view.unsent:
            kit.note(_("This withdraws the approval of what has not gone out."), "warn")
        for part in parts:
            if value_of(view.content, part) != value_of(opened.content, part):
                kit.byline(_("{part} has changed since you opened this.", part=Stage(part).label))
                if part in PLATFORM_OF:
                    platform = PLATFORM_OF[part]
                    before, now = opened.content.caption(platform), view.content.caption(platform)
                    kit.paragraph(word_diff(before, now))


def _form(opened: DraftView, part: Part) -> None:
    view = drafts.view(kit.room(), opened.id)  # the page stands still behind a dialog
    edited = part in view.content.hand_edited

    def rerun() -> None:
        with closing_dialog():
            draft_edits.rerun(
                kit.room(),
                view.id,
                part,
                kit.who(),
                instruction=st.session_state.get("instruction", ""),
                replace_edits=edited,
                seen=view.seen,
            )

    with st.form("rerun-form", border=False):
        warnings(opened, view, [part])
        if edited:
            kit.note(_("This would replace edits made by hand. They stay in the history."), "warn")
        if part in PLATFORM_OF:
            st.text_input(_("Instruction (optional)"), key="instruction", placeholder=_("shorter"))
        else:
            kit.paragraph(_("Only this stage is redone. Earlier versions stay in the history."))
        label = _("Replace the edits") if edited else _("Rerun")
        # A tap on the plain button must never count as consent to the warning.
        kit.submit(label, rerun, key=f"rerun-now-{edited}", type="primary", width="stretch")

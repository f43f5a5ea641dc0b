"""Opens a draft, keeps it fresh, and says what an editor should know before reading it."""

import streamlit as st

from core.contracts.base import Part, Stage
from core.contracts.work import OPEN_STATES, TaskState
from core.slides.words import named_box
from pages import kit
from pages.kit import _, autosave
from pages.shared.draft.conflicts import two_versions
from pages.shared.draft.late_results import draw_late_results
from pages.shared.draft.reruns import scheduled_posts
from pages.shared.draft.round_up import unresearched
from pipeline.desk import drafts
from pipeline.desk.drafts import Conflict, DraftView

WORKING_SECONDS = 1
IDLE_SECONDS = 3  # a colleague can arrive or edit at any time


def open_draft(draft_id: int, *, deciding: bool = False) -> DraftView:
    """`deciding` is for Review, where every refused edit must be in sight."""
    room, name, typist = kit.room(), kit.who(), kit.typist()

    def probe() -> tuple[str, list[str]]:
        return drafts.pulse(room, draft_id), drafts.visit(room, draft_id, typist, name)

    seen = probe()
    view = drafts.view(room, draft_id)
    working = view.busy or view.state == "uploading"
    kit.stylesheet("drafts.css")
    kit.watch(probe, busy=True, seconds=WORKING_SECONDS if working else IDLE_SECONDS, seen=seen)
    with st.container(key="unseen-evidence"):
        autosave.mount("evidence", "evidence", {"none": _("No sentence of the source is like it.")})
    # Always there, so that a notice never moves the boxes below it to a new place in the tree.
    with st.container(key="notices", gap="xsmall"):
        _notices(view, seen[1])
        if view.content.is_round_up:
            unresearched(view)
        for conflict in view.conflicts:  # a caption's is drawn under its box
            if conflict.field and (deciding or not _is_in_its_box(view, conflict)):
                two_versions(view, conflict)
        draw_late_results(view)
    return view


def _is_in_its_box(view: DraftView, conflict: Conflict) -> bool:
    """A slide's boxes go with it when it is removed."""
    if conflict.part is Part.IMAGE and not view.content.slide(named_box(conflict.field)[1]):
        return False
    return autosave.holds(conflict.text)


def _notices(view: DraftView, others: list[str]) -> None:
    brief = view.brief
    kit.byline(
        kit.status_badge(brief.status) if brief else None,
        *(kit.outside_link(each.url, each.outlet) for each in (brief.sources[:4] if brief else ())),
        _("Revision {number}", number=view.revision),
        _("US${dollars} spent", dollars=f"{view.dollars:.3f}") if view.dollars else None,
        *(kit.badge(_("{name} is also here", name=_person(name)), "warn") for name in others),
    )
    if view.changes:
        changes = " ".join(kit.say(change) for change in view.changes)
        kit.note(_("This follows up an earlier story. {changes}", changes=changes))
    if view.follows_draft:
        kit.link("review", _("Open the earlier story"), draft=view.follows_draft)
    if posts := scheduled_posts(view):
        kit.note(_("Any change cancels what is scheduled: {posts}.", posts=posts))
    if view.reviewer_note:
        kit.note(_("Sent back with the note: {note}", note=view.reviewer_note), "warn")
    # The other stages report inside their own part of the page.
    for work in view.work:
        if work.stage is Stage.RESEARCH and work.state in OPEN_STATES:
            paused = work.state is TaskState.PAUSED
            kit.progress(_("Research is paused.") if paused else _("Reading the sources…"))
        elif work.stage is Stage.RESEARCH and work.state is TaskState.FAILED and work.error:
            kit.note(_("{stage} failed: {why}", stage=work.stage.label, why=work.error), "bad")


def _person(name: str) -> str:
    return name if "@" in name else _("Another editor")

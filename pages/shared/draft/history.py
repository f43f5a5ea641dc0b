"""Every revision, what it changed, and the way back to it."""

import re
from difflib import SequenceMatcher

import streamlit as st
from markupsafe import Markup

from core.contracts.base import Part, Stage
from pages import kit
from pages.kit import _, autosave
from pipeline.desk import draft_edits, drafts, thumbnails
from pipeline.desk.drafts import DraftView, RevisionView

PAGE_SIZE = 10
THUMBNAIL_WIDTH = 72


def history(view: DraftView) -> None:
    section = st.expander(
        _("History"), icon=":material/history:", key=f"history-{view.id}", on_change="rerun"
    )
    if not section.open:
        return
    with section:
        revisions = drafts.history(kit.room(), view.id)
        in_use = {each.part: each for each in reversed(revisions) if each.kept_id is None}
        part = st.pills(
            _("Show only"),
            list(Part),
            format_func=lambda part: kit.say(Stage(part).label),
            key="history-part",
            wrap=True,
        )
        revisions = [each for each in revisions if part in (None, each.part)]
        shown = st.session_state.get("history-shown", PAGE_SIZE)
        for revision in revisions[:shown]:
            _revision(view, revision, in_use=revision is in_use.get(revision.part))
        if not revisions:
            kit.byline(_("Nothing has been made yet."))
        if len(revisions) > shown:
            more = {"history-shown": shown + PAGE_SIZE}
            st.button(_("Show older"), on_click=st.session_state.update, args=(more,))


def word_diff(before: str, after: str, *, show_removed: bool = True) -> Markup:
    old, new = re.findall(r"\S+\s*|\s+", before), re.findall(r"\S+\s*|\s+", after)
    matcher = SequenceMatcher(None, [w.strip() for w in old], [w.strip() for w in new])
    pieces = []
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if change != "equal" and removed and show_removed:
            pieces.append(kit.markup("<del>{words}</del>", words=removed))
        if added:
            pieces.append(kit.markup("{w}" if change == "equal" else "<ins>{w}</ins>", w=added))
    return Markup().join(pieces)


def _revision(view: DraftView, revision: RevisionView, *, in_use: bool) -> None:
    room, by, kept_id = kit.room(), kit.who(), revision.kept_id
    maker = _("Built-in rules") if revision.author == "built-in" else revision.author
    name = f"kept-{kept_id}" if kept_id else revision.number

    def restore() -> None:
        if kept_id:
            draft_edits.resolve_conflict(room, kept_id, by, use_kept=True)
            autosave.release(revision.after)
        else:
            draft_edits.restore(room, view.id, revision.number, revision.part, by)

    with st.container(key=f"revision-{name}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            kit.heading(
                Stage(revision.part).label,
                _("Not used") if kept_id else _("Revision {number}", number=revision.number),
                _("{name}, by hand", name=revision.author) if revision.by_hand else maker,
                kit.moment(revision.at),
                kit.status_badge(revision.status) if revision.status else "",
                kit.badge(_("In use"), "good") if in_use else "",
            )
            if not in_use:
                st.button(
                    _("Restore"),
                    disabled=revision.part in view.frozen,
                    **kit.acts_on(view.id, f"restore-{name}", restore, done=_("Restored.")),
                )
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            if revision.card and (small := thumbnails.of_card(room, revision.card)):
                st.image(small, width=THUMBNAIL_WIDTH, output_format="JPEG", alt=_("The card"))
            kit.paragraph(word_diff(revision.before or revision.after, revision.after))

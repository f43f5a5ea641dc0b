"""A round-up's stories: which it tells, and what to do about one that should not be in it."""

import streamlit as st

from core.contracts.base import Part
from pages import kit
from pages.kit import _
from pages.kit.dialogs import close_dialog, dialog, open_dialog
from pages.shared.draft.reruns import warnings
from pipeline.desk import drafts, round_ups
from pipeline.desk.drafts import DraftView
from pipeline.desk.round_ups import ToldStory


def unresearched(view: DraftView) -> None:
    """The captions wait for these."""
    if Part.RESEARCH in view.busy or len(view.content.briefs) == len(view.story_ids):
        return
    for story in round_ups.stories_of(kit.room(), view.id):
        if story.brief is None:
            kit.byline(_("No facts yet for “{title}”.", title=story.title))
            story_buttons(view, story, "notice")


def story_buttons(view: DraftView, story: ToldStory, where: str) -> None:
    name, again = f"leave-out-{where}-{story.id}", f"research-{where}-{story.id}"
    args = kit.room(), view.id, story.id, kit.who()
    with st.container(horizontal=True, gap="xsmall"):
        if story.brief is None:
            st.button(
                _("Retry"),
                icon=":material/refresh:",
                disabled=Part.RESEARCH in view.busy,
                **kit.acts_on(view.id, again, round_ups.research_again, *args),
            )
        st.button(
            _("Take out"),
            icon=":material/close:",
            disabled=bool(view.frozen),
            **kit.acts_on(view.id, name, open_dialog, view.id, name),
        )
    dialog(view.id, name, _("Take out"), _confirm, view, story)


def _confirm(opened: DraftView, story: ToldStory) -> None:
    def leave_out() -> None:
        round_ups.remove_story(kit.room(), opened.id, story.id, kit.who())
        close_dialog()

    warnings(opened, drafts.view(kit.room(), opened.id), [])
    kit.paragraph(
        _(
            "“{title}” leaves this round-up, with its paragraphs and its slide. "
            "It cannot be put back.",
            title=story.title,
        )
    )
    kit.button(_("Take it out"), leave_out, key="leave-it-out", type="primary", width="stretch")

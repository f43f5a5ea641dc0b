"""Asks an editor whether a later report changes our story."""

import streamlit as st

from core.contracts.stories import Novelty
from pages import kit
from pages.kit import _
from pipeline.desk import follow_ups
from pipeline.desk.stories import StoryRow


def question(story: StoryRow) -> None:
    """On the card of a follow-up whose change nobody has established."""
    if story.novelty is Novelty.FOLLOW_UP and not story.established and not story.draft:
        with st.container(horizontal=True, gap="xsmall"):
            _establish(story)
            _dismiss(story)


def second_thoughts(story: StoryRow) -> None:
    """Under Details, the way back from either answer, whoever gave it."""
    if story.earlier and not story.draft:
        if story.novelty is Novelty.DUPLICATE:
            _establish(story)
        elif story.established:
            _dismiss(story)


def _establish(story: StoryRow) -> None:
    kit.desk_button(
        _("It changes our story"),
        follow_ups.establish,
        story.id,
        key=f"establish-{story.id}",
        done=_("Marked as a change to our story."),
    )


def _dismiss(story: StoryRow) -> None:
    kit.desk_button(
        _("It is the same news"),
        follow_ups.dismiss,
        story.id,
        key=f"same-news-{story.id}",
        done=_("Marked as a duplicate."),
    )

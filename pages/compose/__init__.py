"""The composer, for a post of the outlet's own: a giveaway, a question, a sponsored post."""

import streamlit as st

from core.contracts.base import Platform
from core.contracts.drafts import DraftKind
from pages import kit
from pages.compose.captions import caption_panel, hashtags_button, sponsored_switch
from pages.compose.pictures import pictures_panel
from pages.compose.post import OpenPost, open_post
from pages.kit import _
from pages.shared.draft.header import open_draft
from pages.shared.draft.history import history
from pipeline.desk import drafts, review


def render() -> None:
    kit.stylesheet("drafts.css")
    post, view = open_post(), None
    kit.header(_("Own post"), _("A giveaway, a question or a sponsored post, in your own words."))
    # The first keystroke makes the draft. Nothing below may move then, or its box would lose focus.
    with st.container(key="own-head", gap="xsmall"):
        if post.draft_id:
            if drafts.view(kit.room(), post.draft_id).kind is not DraftKind.OWN:
                kit.go("captions", post.draft_id)
                st.rerun()
            view = open_draft(post.draft_id)
        else:
            kit.byline(_("It is saved as you type."))
    with st.container(key="own-choices", horizontal=True, vertical_alignment="center"):
        sponsored_switch(post, view)
        hashtags_button(post)
    for platform, column in zip(Platform, st.columns(len(Platform), gap="small"), strict=True):
        with column, kit.panel(platform):
            caption_panel(post, view, platform)
    pictures_panel(post, view)
    with st.container(key="own-history"):
        if view:
            history(view)
    with kit.action_bar():
        if view and not view.deliveries:
            kit.button(_("Discard draft"), _discard, view.id, key=f"discard-{post.name}")
        kit.button(_("Go to Review"), _review, post, key=f"review-{post.name}", type="primary")


def _review(post: OpenPost) -> None:
    kit.go("review", post.written())


def _discard(draft_id: int) -> None:
    review.discard(kit.room(), draft_id, kit.who())
    kit.go("review", draft_id)  # where it can be brought back

"""Both captions, the facts that they are written from, and their history."""

import streamlit as st

from core.contracts.base import Platform
from core.contracts.drafts import CAPTION_OF
from pages import kit
from pages.draft_parts.caption_editor import caption_editor
from pages.draft_parts.facts import facts
from pages.draft_parts.history import history
from pages.draft_parts.opening import open_draft
from pages.draft_parts.previews import fact_chips
from pages.draft_parts.reruns import rerun_button
from pages.kit import _
from pages.kit.chooser import choose_draft


def render() -> None:
    draft_id = choose_draft()
    if draft_id is None:
        return
    view = open_draft(draft_id)
    for platform, column in zip(Platform, st.columns(2, gap="small"), strict=True):
        with column, kit.panel(platform):
            caption_editor(view, platform)
            fact_chips(view, platform)
            rerun_button(view, CAPTION_OF[platform])
    facts(view)
    history(view)
    with kit.action_bar():
        kit.link("image", _("Edit the card"), draft=view.id)
        st.button(_("Go to Review"), type="primary", on_click=kit.go, args=("review", view.id))

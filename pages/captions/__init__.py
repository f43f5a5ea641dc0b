"""Both captions, the facts that they are written from, and their history."""

import streamlit as st

from core.contracts.base import CAPTION_OF, Platform
from core.contracts.drafts import DraftKind
from pages import kit
from pages.captions.facts import facts
from pages.kit import _
from pages.shared.draft.caption_editor import caption_editor
from pages.shared.draft.chooser import choose_draft
from pages.shared.draft.header import open_draft
from pages.shared.draft.history import history
from pages.shared.draft.previews import fact_chips
from pages.shared.draft.reruns import rerun_button
from pages.shared.draft.trailer import trailer_switch


def render() -> None:
    if (draft_id := choose_draft()) is None:
        return
    view = open_draft(draft_id)
    if view.kind is DraftKind.OWN:
        kit.go("compose", draft_id)
        st.rerun()
    for platform, column in zip(Platform, st.columns(len(Platform), gap="small"), strict=True):
        with column, kit.panel(platform):
            caption_editor(view, platform)
            trailer_switch(view, platform)
            fact_chips(view, platform)
            rerun_button(view, CAPTION_OF[platform])
    facts(view)
    history(view)
    with kit.action_bar():
        kit.link("image", _("Edit the card"), draft=view.id)
        st.button(_("Go to Review"), type="primary", on_click=kit.go, args=("review", view.id))

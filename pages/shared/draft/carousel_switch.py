"""One tap from a single card to a carousel, and back."""

import streamlit as st

from core.contracts.base import Part, Stage
from core.contracts.drafts import DraftKind
from core.contracts.work import OPEN_STATES
from core.messages import msg
from pages import kit
from pages.kit import _
from pipeline.desk import slide_edits
from pipeline.desk.drafts import DraftView

_REASONS = {
    "list": msg("Suggested for a list"),
    "patch": msg("Suggested for a patch"),
    "result": msg("Suggested for a result"),
}


def carousel_switch(view: DraftView) -> None:
    """One row. It draws nothing for a draft that cannot switch."""
    if view.kind is not DraftKind.STORY or not view.content.pictures or Part.IMAGE in view.frozen:
        return
    is_carousel = view.content.is_carousel
    shape = None if is_carousel else slide_edits.suggestion(view.brief)
    what = kit.room(), view.id, not is_carousel, kit.who()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.button(
            _("Use a single card") if is_carousel else _("Make a carousel"),
            icon=":material/crop_portrait:" if is_carousel else ":material/view_carousel:",
            type="secondary" if shape else "tertiary",
            disabled=any(w.stage is Stage.IMAGE and w.state in OPEN_STATES for w in view.work),
            **kit.acts_on(view.id, f"carousel-{not is_carousel}", slide_edits.switch, *what),
        )
        if shape:
            kit.byline(kit.badge(_REASONS[shape], "good"))

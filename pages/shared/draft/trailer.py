"""The switch that ends a post with the story's trailer."""

import streamlit as st

from core.contracts.base import CAPTION_OF, Platform
from core.platforms.table import RULES
from pages import kit
from pages.kit import _
from pipeline.desk import trailers
from pipeline.desk.drafts import DraftView


def trailer_switch(view: DraftView, platform: Platform) -> None:
    carried = view.content.links.get(platform, "")
    link = carried or (view.brief.trailer if view.brief else "")
    if not (link and RULES[platform].takes_text_posts):
        return
    key = f"trailer-{view.id}-{platform}"
    st.session_state[key] = bool(carried)

    def switched() -> None:
        wanted = link if st.session_state[key] else ""
        kit.attempt_on(view.id, trailers.set_link, kit.room(), view.id, platform, wanted, kit.who())

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        extra = trailers.extra_price(kit.room(), view.id, platform, link)
        st.toggle(
            kit.plain(_("Add the trailer (+US${price})", price=f"{extra:.3f}")),
            key=key,
            on_change=switched,
            disabled=CAPTION_OF[platform] in view.frozen,
        )
        kit.byline(kit.outside_link(link, _("Watch")))

"""Ways from one page to another. A draft's address on any stage page is `?draft=ID`."""

import re

import streamlit as st
from markupsafe import Markup

from core.messages import msg
from pages.kit.text import Text, markup, plain

DRAFT_PAGES = ("captions", "image", "review", "compose")
TITLES = {
    "home": msg("Home"),
    "sources": msg("Sources"),
    "screening": msg("Screening"),
    "captions": msg("Captions"),
    "image": msg("Image"),
    "review": msg("Review"),
    "compose": msg("Own post"),
    "published": msg("Published"),
    "results": msg("Results"),
    "health": msg("Health"),
    "settings": msg("Settings"),
}


def remember(pages: dict[str, st.Page], current: str) -> None:
    st.session_state["pages"] = pages
    if "going" in st.session_state:
        page, draft = st.session_state["going"]
        # Kept until it is reached, because a poll that arrives meanwhile cancels the switch.
        if (current, st.query_params.to_dict()) != (page, _address(page, draft)):
            st.switch_page(pages[page], query_params=_address(page, draft))
        del st.session_state["going"]


def link(
    page: str,
    label: Text | None = None,
    *,
    draft: int | None = None,
    icon: str | None = None,
    query: dict[str, str] | None = None,
) -> None:
    """A link that looks like a button."""
    st.page_link(
        st.session_state["pages"][page],
        label=plain(label or TITLES[page]),
        icon=icon,
        query_params=_address(page, draft) | (query or {}),
    )


def go(page: str, draft: int | None = None) -> None:
    """Opens a page. For callbacks; elsewhere, follow it with `st.rerun()`."""
    st.session_state["going"] = page, draft


def draft_in_address() -> int | None:
    given = st.query_params.get("draft", "")
    return int(given) if re.fullmatch(r"[0-9]{1,9}", given) else None


def outside_link(url: str, label: Text) -> Markup:
    """For `byline` and `html`. An address that is not http(s) is not linked."""
    if not url.lower().startswith(("http://", "https://")):
        return markup("{label}", label=label)
    return markup(
        '<a class="w-link" href="{url}" target="_blank" rel="noopener noreferrer">{label}</a>',
        url=url,
        label=label,
    )


def _address(page: str, draft: int | None) -> dict[str, str]:
    return {"draft": str(draft)} if draft and page in DRAFT_PAGES else {}

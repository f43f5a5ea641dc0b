"""The head of a stage page: which draft this is, and the way to the others."""

import streamlit as st

from core.messages import WartaError
from pages import kit
from pages.kit import _
from pages.kit.states import state_label
from pipeline.desk import drafts
from pipeline.desk.drafts import DraftLine


def choose_draft() -> int | None:
    """The draft in the address, or else the most urgent. Draws its title as the page's own."""
    room = kit.room()
    queue = drafts.queue(room)
    draft_id = kit.draft_in_address()
    if draft_id is None and not queue:
        hint = _("Pick stories on Screening, and Warta drafts them.")
        with kit.empty(_("No drafts in hand"), hint):
            kit.link("screening", _("Go to Screening"))
        return None
    if draft_id is None:
        draft_id = queue[0].id
        _open(draft_id)
    try:
        draft = next((d for d in queue if d.id == draft_id), None) or drafts.view(room, draft_id)
    except WartaError as error:
        with kit.empty(error.message):
            st.button(_("Open the queue"), on_click=st.query_params.clear)
        return None
    with st.container(key="draft-head", horizontal=True, vertical_alignment="center"):
        with st.container(key="draft-title"):
            kit.header(draft.title)
        with st.container(key="draft-state", width="content"):
            sample = kit.badge(_("Sample")) if draft.sample else None
            kit.byline(kit.state_badge(draft.state), sample)
        _switcher(draft_id, queue)
    return draft_id


def _switcher(draft_id: int, queue: list[DraftLine]) -> None:
    ids = [line.id for line in queue]
    place = ids.index(draft_id) if draft_id in ids else -1

    def step(label: str, icon: str, shortcut: str, to: int) -> None:
        there = 0 <= to < len(ids)
        st.button(
            label,
            icon=icon,
            key=f"step-{shortcut}",
            shortcut=shortcut,
            disabled=not there,
            on_click=_open,
            args=(ids[to] if there else draft_id,),
        )

    label = (
        _("{place} of {count}", place=place + 1, count=len(ids))
        if place >= 0
        else _("{count} waiting", count=len(ids))
    )
    with st.container(key="switcher", horizontal=True, gap="xsmall", width="content", wrap=False):
        step(_("Previous"), ":material/chevron_left:", "K", place - 1)
        # Keyed by the draft, so that choosing another closes it.
        menu = st.popover(label, key=f"queue-of-{draft_id}", on_change="rerun", disabled=not ids)
        if menu.open:
            with menu, st.container(key="queue", gap=None):
                for line in queue:
                    st.button(
                        f"{kit.plain(line.title)} :gray[· {kit.plain(state_label(line.state))}]",
                        key=f"queued-{line.id}",
                        type="tertiary",
                        width="stretch",
                        wrap=True,
                        on_click=_open,
                        args=(line.id,),
                    )
        step(_("Next"), ":material/chevron_right:", "J", place + 1)


def _open(draft_id: int) -> None:
    st.query_params["draft"] = str(draft_id)

"""The items that came in, each editable in place."""

from functools import partial

import streamlit as st

from pages import kit
from pages.kit import _
from pipeline.desk import items
from pipeline.desk.items import ItemView
from pipeline.desk.sources import SourceView

PAGE = 20
TEASER_CHARACTERS = 220


def render(listed: list[SourceView]) -> None:
    names = {source.id: source.name for source in listed}
    left, right = st.columns(2)
    search = left.text_input(_("Search items"), key="item-search")
    source_id = right.selectbox(
        _("Source"), names, None, names.__getitem__, key="item-source", placeholder=_("All sources")
    )
    count = st.session_state.get("items-shown", PAGE)
    found = items.latest(kit.room(), count + 1, search, source_id)
    if not found and (search or source_id):
        kit.empty(_("No item matches"), _("Try other words or another source."))
    elif not found:
        kit.empty(_("Nothing fetched yet"), _("Fetch the news, paste a link or load the sample."))
    for item in found[:count]:
        with kit.panel(f"item-{item.id}"):
            _item(item)
    if len(found) > count:
        st.button(_("Show more"), on_click=_set, args=("items-shown", count + PAGE))


def _set(name: str, value: int | None) -> None:
    kit.attempt(st.session_state.update, {name: value})  # saves any typing first


def _item(item: ItemView) -> None:
    raw = item.raw
    kit.heading(raw.title)
    kit.byline(
        kit.badge(_("Sample"), "info") if raw.sample else None,
        kit.badge(_("Edited"), "warn") if item.edited else None,
        raw.outlet if raw.sample else kit.outside_link(raw.url, raw.outlet or _("Pasted text")),
        kit.ago(item.dated),
    )
    if st.session_state.get("item-open") == item.id:
        _editor(item)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        teaser = " ".join(raw.content[: TEASER_CHARACTERS + 1].split())
        is_cut = len(raw.content) > TEASER_CHARACTERS
        kit.paragraph(teaser.rsplit(" ", 1)[0] + "…" if is_cut else teaser)
        st.button(_("Edit"), key=f"item-edit-{item.id}", on_click=_set, args=("item-open", item.id))


def _editor(item: ItemView) -> None:
    room, by = kit.room(), kit.who()
    kit.live_text(
        _("Headline"),
        key=f"item-title-{item.id}",
        value=item.raw.title,
        version=item.title_version,
        save=partial(items.save_title, room, item.id, by=by),
        rows=1,
    )
    kit.live_text(
        _("Text"),
        key=f"item-text-{item.id}",
        value=item.raw.content,
        version=item.content_version,
        save=partial(items.save_text, room, item.id, by=by),
    )
    kit.byline(_("New drafts are written from this text. In an existing one, rerun the research."))
    with st.container(horizontal=True):
        st.button(_("Done"), key="item-done", on_click=_set, args=("item-open", None))
        if item.edited:
            kit.desk_button(
                _("Restore the source's words"),
                items.restore,
                item.id,
                key=f"item-restore-{item.id}",
            )

"""The saved sources: their health, and adding, changing and removing them."""

import streamlit as st

from core.contracts.items import FetchOrder, SourceKind, Tier
from pages import kit
from pages.kit import _
from pages.shared.fetching import start
from pipeline.desk import source_edits, sources
from pipeline.desk.sources import SourceView

_OPENED = "opened-source"
_REMOVED = "removed-source"


def render(listed: list[SourceView]) -> None:
    with st.container():
        if not listed:
            hint = _("Start with gaming sites, YouTube channels and Steam, or add your own below.")
            with kit.empty(_("No sources yet"), hint):
                st.button(_("Use the starter sources"), type="primary", on_click=_add_starters)
    with st.expander(_("Add a source"), expanded=not listed, icon=":material/add:"):
        _add_form()
    with st.grid(3, min_column_width=320, gap="xsmall"):
        for source in listed:
            with kit.panel(f"source-{source.id}"):
                _source(source)
    with st.expander(_("Import or export OPML"), icon=":material/swap_vert:"):
        _opml(listed)
    if removed := st.session_state.get(_REMOVED):
        with kit.action_bar():
            kit.byline(_("{name} is removed. Its items stay.", name=removed.name))
            st.button(_("Undo"), key="source-undo", icon=":material/undo:", on_click=_put_back)


def _kind(kind: SourceKind) -> str:
    brands = {
        SourceKind.REDDIT: "Reddit",
        SourceKind.TWITTER: "X",
        SourceKind.YOUTUBE: "YouTube",
        SourceKind.STEAM: "Steam",
    }
    return brands.get(kind) or _("News feed")


def _state(source: SourceView) -> str:
    if not source.enabled:
        return kit.badge(_("Off"))
    if source.host_to_trust:
        return kit.badge(_("Waits for an owner"), "warn")
    if source.resting_until:
        return kit.badge(_("Resting until {time}", time=kit.moment(source.resting_until)), "warn")
    if source.error:
        return kit.badge(_("Failing"), "bad")
    return kit.badge(_("Working"), "good") if source.last_success else kit.badge(_("Not read yet"))


def _source(source: SourceView) -> None:
    read = source.last_success
    new = _("{count} new", count=source.new_count) if read or source.new_count else ""
    kit.heading(source.name, _state(source), new)
    kit.byline(
        _kind(source.kind),
        kit.tier_label(source.tier),
        _("Read {ago}", ago=kit.ago(read)) if read else None,
    )
    with st.container():  # keeps the row below in its place as an error comes and goes
        if source.enabled and source.host_to_trust:
            _trust_question(source.id, source.host_to_trust)
        elif source.enabled and source.error:
            kit.note(source.error, "bad")
    with st.container(horizontal=True, vertical_alignment="center"):
        key = f"source-on-{source.id}"
        st.session_state[key] = source.enabled  # a colleague may have switched it
        st.toggle(_("On"), key=key, on_change=_switch, args=(source.id, key), width="stretch")
        if source.enabled and source.error and not (source.resting_until or source.host_to_trust):
            order = FetchOrder(source_ids=[source.id])
            st.button(_("Retry"), key=f"source-retry-{source.id}", on_click=start, args=(order,))
        is_open = st.session_state.get(_OPENED) == source.id
        st.button(
            _("Close") if is_open else _("Edit"),
            key=f"source-options-{source.id}",
            on_click=_open,
            args=(None if is_open else source.id,),
        )
    if is_open:
        _options(source)


def _open(source_id: int | None) -> None:
    st.session_state[_OPENED] = source_id


def _trust_question(source_id: int, host: str) -> None:
    question = _(
        "An imported file named {host}, which is on a private network. Trusting it lets this feed, "
        "and links in any news, reach that machine.",
        host=host,
    )
    kit.note(question, "warn")
    if kit.is_owner():
        key = f"source-trust-{source_id}"
        st.button(_("Trust this address"), key=key, on_click=_trust, args=(source_id,))


def _trust(source_id: int) -> None:
    if kit.attempt(sources.trust, kit.room(), source_id, kit.who()):
        start(FetchOrder(source_ids=[source_id]))


def _options(source: SourceView) -> None:
    with st.form(f"source-form-{source.id}", border=False):
        st.text_input(_("Name"), source.name, key=f"source-name-{source.id}", max_chars=80)
        st.text_input(_("Its address"), source.address, key=f"source-address-{source.id}")
        st.radio(
            _("Trust tier"),
            list(Tier),
            list(Tier).index(source.tier),
            format_func=kit.tier_label,
            key=f"source-tier-{source.id}",
        )
        kit.submit(_("Save"), _save, source)
    kit.button(
        _("Remove this source"),
        _remove,
        source.id,
        key=f"source-remove-{source.id}",
        icon=":material/delete:",
    )


def _remove(source_id: int) -> None:
    st.session_state[_REMOVED] = source_edits.remove(kit.room(), source_id, kit.who())
    _open(None)


def _put_back() -> None:
    if removed := st.session_state.pop(_REMOVED, None):
        kit.attempt(source_edits.put_back, kit.room(), removed, kit.who())


def _switch(source_id: int, key: str) -> None:
    kit.attempt(
        source_edits.change, kit.room(), source_id, kit.who(), enabled=st.session_state[key]
    )


def _save(source: SourceView) -> None:
    name, tier, address = (
        st.session_state[f"source-{field}-{source.id}"] for field in ("name", "tier", "address")
    )
    source_edits.change(kit.room(), source.id, kit.who(), name=name, tier=tier)
    if address.strip() != source.address:  # left as shown, it keeps its password
        with st.spinner(_("Testing the source…")):
            source_edits.move(kit.room(), source.id, address, kit.who())
        start(FetchOrder(source_ids=[source.id]))
    kit.toast(_("Saved"))
    _open(None)


def _add_starters() -> None:
    if kit.attempt(sources.add_starters, kit.room(), kit.who()):
        start(FetchOrder())


def _add_form() -> None:
    with st.form("add-source", border=False):
        st.text_input(_("Address"), key="new-source", placeholder="https://")
        kit.byline(
            _(
                "A feed or site, a YouTube channel, a Steam store page, r/name for Reddit, "
                "@name for an X account, or x:words for an X search."
            )
        )
        kit.submit(_("Test and add"), _add)


def _add() -> None:
    with st.spinner(_("Testing the source…")):
        source = sources.add(kit.room(), st.session_state["new-source"], kit.who())
    st.session_state["new-source"] = ""
    kit.toast(_("{name} works and has been added.", name=source.name))
    start(FetchOrder(source_ids=[source.id]))


def _opml(listed: list[SourceView]) -> None:
    kit.uploader(_("OPML file from a feed reader"), "opml", _import, max_upload_size=2)
    if listed:
        opml = sources.export_opml(kit.room())
        kit.download(_("Export"), opml, "warta-sources.opml", "text/x-opml")


def _import(file: bytes) -> None:
    result = sources.import_opml(kit.room(), file, kit.who())
    kit.toast(_("{added} added, {known} already here.", added=result.added, known=result.known))
    if result.unconnected:
        kit.toast(_("Off until Reddit or X is connected: {count}", count=result.unconnected))
    if result.unusable:
        names = ", ".join(result.unusable)
        kit.toast(_("Left out, having no web address: {names}", names=names), failed=True)

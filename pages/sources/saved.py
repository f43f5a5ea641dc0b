"""The saved sources: their health, and adding, changing and removing them."""

from functools import partial

import streamlit as st

from core.contracts.items import FetchOrder, SourceKind, Tier
from pages import kit
from pages.kit import _
from pages.shared.fetching import start
from pipeline.desk import sources
from pipeline.desk.sources import SourceView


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
        options = st.popover(_("Edit"), key=f"source-options-{source.id}", on_change="rerun")
        if options.open:
            with options:
                _options(source)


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
    kit.byline(source.place)
    with st.form(f"source-form-{source.id}", border=False):
        st.text_input(_("Name"), source.name, key=f"source-name-{source.id}", max_chars=80)
        st.radio(
            _("Trust tier"),
            list(Tier),
            list(Tier).index(source.tier),
            format_func=kit.tier_label,
            key=f"source-tier-{source.id}",
        )
        st.form_submit_button(_("Save"), on_click=_save, args=(source.id,))
    st.button(
        _("Remove this source"),
        key=f"source-remove-{source.id}",
        icon=":material/delete:",
        on_click=partial(kit.attempt, done=_("Removed. Its items stay.")),
        args=(sources.remove, kit.room(), source.id, kit.who()),
    )


def _switch(source_id: int, key: str) -> None:
    kit.attempt(sources.change, kit.room(), source_id, kit.who(), enabled=st.session_state[key])


def _save(source_id: int) -> None:
    changes = {name: st.session_state[f"source-{name}-{source_id}"] for name in ("name", "tier")}
    if kit.attempt(sources.change, kit.room(), source_id, kit.who(), done=_("Saved"), **changes):
        st.session_state[f"source-options-{source_id}"] = False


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
        st.form_submit_button(_("Test and add"), on_click=kit.attempt, args=(_add,))


def _add() -> None:
    with st.spinner(_("Testing the source…")):
        source = sources.add(kit.room(), st.session_state["new-source"], kit.who())
    st.session_state["new-source"] = ""
    kit.toast(_("{name} works and has been added.", name=source.name))
    start(FetchOrder(source_ids=[source.id]))


def _opml(listed: list[SourceView]) -> None:
    kit.uploader(_("OPML file from a feed reader"), "opml", _import, max_upload_size=2)
    if listed:
        st.download_button(
            _("Export"),
            sources.export_opml(kit.room()),
            "warta-sources.opml",
            "text/x-opml",
            on_click="ignore",
            icon=":material/download:",
        )


def _import(file: bytes) -> None:
    result = sources.import_opml(kit.room(), file, kit.who())
    kit.toast(_("{added} added, {known} already here.", added=result.added, known=result.known))
    if result.unconnected:
        kit.toast(_("Off until Reddit or X is connected: {count}", count=result.unconnected))
    if result.unusable:
        names = ", ".join(result.unusable)
        kit.toast(_("Left out, having no web address: {names}", names=names), failed=True)

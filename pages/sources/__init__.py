"""Sources: fetch the news, see what came in, and choose where it comes from."""

from typing import Any

import streamlit as st

from core.contracts.base import Stage
from core.contracts.items import FetchOrder
from pages import kit
from pages.kit import _
from pages.shared import fetching
from pages.sources import fetched, pasting, saved
from pipeline.desk import runs, sources
from pipeline.desk.sources import SourceView


def render() -> None:
    kit.stylesheet("screening.css")
    work = fetching.under_way()
    listed = sources.listed(kit.room())
    on = sum(source.enabled for source in listed)
    kit.header(
        _("Sources"), _("{count} of {total} are on.", count=on, total=len(listed)) if listed else ""
    )
    _actions(listed)
    pasting.forms(work)
    with st.container():
        if work:
            fetching.progress(work[0])
        else:
            _last_fetch()
    tabs = [_("Your sources"), _("Fetched items")]
    sources_tab, items_tab = st.tabs(tabs, key="sources-tab", on_change="rerun")
    if items_tab.open:
        with items_tab:
            fetched.render(listed)
    else:
        with sources_tab:
            saved.render(listed)
    kit.watch(fetching.under_way, busy=bool(work), seen=work)


def _actions(listed: list[SourceView]) -> None:
    def fetch(label: str, icon: str, order: FetchOrder, **looks: Any) -> None:
        st.button(label, icon=f":material/{icon}:", on_click=fetching.start, args=(order,), **looks)

    all_off = not any(source.enabled for source in listed)
    with st.container(key="source-actions", horizontal=True, gap="xsmall"):
        if listed:
            fetch(_("Fetch news"), "download", FetchOrder(), type="primary", disabled=all_off)
        pasting.button()
        if listed:
            why = _("Reads every source in full, even one that says nothing has changed.")
            again = FetchOrder(fresh=True)
            fetch(_("Rerun"), "refresh", again, type="tertiary", help=why, disabled=all_off)
        fetch(_("Load sample news"), "science", FetchOrder(sample=True), type="tertiary")


def _last_fetch() -> None:
    last = runs.last_ended(kit.room(), Stage.SCRAPE)
    if last is None or last.finished_at is None:
        return
    harvest = runs.harvest(kit.room(), last.run_id)
    if harvest is None:
        kit.note(last.error or _("The last fetch did not finish. Fetch again."), "bad")
        return
    # A saved source shows its own failure.
    for failure in harvest.failures:
        if failure.source_id is None:
            kit.note(f"{failure.name}: {kit.say(failure.message)}", "bad")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        failing = len(harvest.failures)
        kit.byline(
            _("Last fetch: {time}", time=kit.moment(last.finished_at)),
            kit.badge(
                _("{count} new", count=len(harvest.new_ids)), "good" if harvest.new_ids else "plain"
            ),
            kit.badge(_("{count} failed", count=failing), "bad") if failing else None,
        )
        if harvest.seen_ids:
            kit.link("screening", _("Pick stories"), icon=":material/arrow_forward:")

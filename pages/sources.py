"""Sources: fetch the news, see what came in, and choose where it comes from."""

import streamlit as st

from core.contracts.items import FetchOrder
from core.contracts.work import Stage
from pages import kit
from pages.kit import _
from pages.sources_parts import fetched, pasting, saved
from pages.sources_parts.starting import start
from pipeline.desk import runs, sources
from pipeline.desk.runs import Activity
from pipeline.desk.sources import SourceView


def render() -> None:
    work = _work()
    listed = sources.listed(kit.room())
    on = sum(source.enabled for source in listed)
    kit.header(
        _("Sources"), _("{on} of {total} are on.", on=on, total=len(listed)) if listed else ""
    )
    _actions(listed)
    with st.container():
        if work:
            _progress(work[0])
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
    kit.watch(_work, busy=bool(work), seen=work)


def _work() -> list[Activity]:
    stages = (Stage.SCRAPE, Stage.SCREEN)
    return [task for task in runs.activity(kit.room()) if task.stage in stages]


def _actions(listed: list[SourceView]) -> None:
    with st.container(horizontal=True):
        if listed:
            st.button(
                _("Fetch news"),
                key="fetch",
                type="primary",
                icon=":material/download:",
                disabled=not any(source.enabled for source in listed),
                on_click=start,
                args=(FetchOrder(),),
            )
            st.button(
                _("Rerun"),
                key="fetch-again",
                icon=":material/refresh:",
                help=_("Reads every source in full, even one that says nothing has changed."),
                on_click=start,
                args=(FetchOrder(fresh=True),),
            )
        pasting.button()
        st.button(
            _("Load sample news"),
            key="load-sample",
            icon=":material/science:",
            on_click=start,
            args=(FetchOrder(sample=True),),
        )
    pasting.forms()


def _progress(task: Activity) -> None:
    if task.stage is Stage.SCREEN:
        kit.progress(_("Grouping the news into stories…"))
    elif task.total:
        label = _("Sources {done}/{total}", done=task.done, total=task.total)
        kit.progress(label, task.done, task.total)
    else:
        kit.progress(_("Starting…"))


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
    with st.container(horizontal=True, vertical_alignment="center"):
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

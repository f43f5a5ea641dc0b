"""The research brief: each fact, editable, beside the words that its source used."""

import streamlit as st

from core.contracts.base import Part, Status
from core.contracts.research import DataPoint, KeyFinding, ResearchBrief
from core.prices.official import STORE
from pages import kit
from pages.kit import _
from pages.shared.draft.reruns import rerun_button
from pipeline.desk import draft_edits, findings
from pipeline.desk.drafts import DraftView


def facts(view: DraftView) -> None:
    with kit.panel("facts"):
        with st.container(horizontal=True, vertical_alignment="center"):
            kit.heading(_("Facts"), _("The writers are given these, and nothing else."))
            rerun_button(view, Part.RESEARCH)
        if view.brief is None:
            kit.byline(_("No facts yet. You can still write the captions by hand."))
            return
        _story(view, view.brief)
        for index, finding in enumerate(view.brief.key_findings):
            label = _("Finding {number}", number=index + 1)
            _quoted(view, view.brief, label, "key_findings", index, finding.text, finding)
        _new_finding(view)
        for index, point in enumerate(view.brief.data_points):
            _quoted(view, view.brief, point.claim, "data_points", index, point.value, point)
        _sources(view, view.brief)


def _box(view: DraftView, label: str, field: str, index: int, value: str) -> None:
    room, name, typist = kit.room(), kit.who(), kit.typist()
    kit.live_text(
        label,
        key=f"fact-{view.id}-{field}-{index}",
        value=value,
        version=view.revision,
        save=lambda text, base: draft_edits.save_fact(
            room, view.id, field, index, text, base, name, typist
        ),
        rows=1,
    )


def _story(view: DraftView, brief: ResearchBrief) -> None:
    _box(view, _("Summary"), "topic_summary", 0, brief.topic_summary)
    key = f"status-{view.id}-{brief.status}"

    def save_status() -> None:
        chosen = st.session_state.pop(key)
        draft_edits.save_fact(kit.room(), view.id, "status", 0, chosen, view.revision, kit.who())

    status, originator, via = st.columns(3, gap="xsmall")
    status.selectbox(
        _("Status"),
        list(Status),
        index=list(Status).index(brief.status),
        format_func=kit.status_label,
        filter_mode=None,
        key=key,
        on_change=kit.attempt_on,
        args=(view.id, save_status),
    )
    with originator:
        _box(view, _("Credit as source"), "originator", 0, brief.originator)
    with via:
        _box(view, _("Credit as via"), "via", 0, brief.via or "")


def _quoted(
    view: DraftView,
    brief: ResearchBrief,
    label: str,
    field: str,
    index: int,
    value: str,
    fact: KeyFinding | DataPoint,
) -> None:
    outlets = {each.url: each.outlet for each in brief.sources}
    outlets |= {brief.price.url: STORE} if brief.price else {}
    outlet = outlets.get(fact.source, fact.source)
    with st.container(key=f"fact-row-{field}-{index}"):
        ours, theirs = st.columns(2, gap="xsmall")
        with ours:
            _box(view, label, field, index, value)
        with theirs:
            kit.html(
                '<figure class="w-quote"><figcaption class="w-byline">{source}{status}</figcaption>'
                "<blockquote>{quote}</blockquote></figure>",
                quote=fact.quote,
                source=kit.outside_link(fact.source, outlet),
                status=kit.status_badge(fact.status),
            )


def _new_finding(view: DraftView) -> None:
    quote, text = f"new-finding-quote-{view.id}", f"new-finding-text-{view.id}"

    def add() -> None:
        typed = st.session_state
        findings.add(kit.room(), view.id, typed[quote], typed[text], kit.who())
        typed.update({quote: "", text: ""})

    with (
        st.expander(_("Add a finding"), key=f"add-finding-{view.id}"),
        st.form(f"new-finding-{view.id}", border=False),
    ):
        st.text_area(_("The source's sentence, or a few words of it"), key=quote)
        st.text_area(_("In your words (optional)"), key=text)
        st.form_submit_button(
            _("Add to the facts"),
            on_click=kit.attempt_on,
            args=(view.id, add),
            kwargs={"done": _("Finding added. Rerun a caption to have it told.")},
        )


def _sources(view: DraftView, brief: ResearchBrief) -> None:
    with st.container(key="fact-row-sources", gap="xsmall"):
        kit.heading(_("Sources"))
        for source in brief.sources:
            kit.byline(
                kit.outside_link(source.url, source.title),
                source.outlet,
                kit.badge(kit.tier_label(source.tier)),
                None if source.resolved else kit.badge(_("Feed text only"), "warn"),
            )
        gaps: list[kit.Text] = [*view.content.notes.get(Part.RESEARCH, []), *brief.gaps]
        for gap in gaps:
            kit.note(gap, "warn")

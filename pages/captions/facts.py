"""The research brief: each fact, editable, beside the words that its source used."""

from dataclasses import dataclass

import streamlit as st

from core.contracts.base import Part, Status
from core.contracts.research import DataPoint, KeyFinding, ResearchBrief
from core.prices.official import STORE
from pages import kit
from pages.kit import _
from pages.shared.draft.reruns import rerun_button
from pages.shared.draft.round_up import story_buttons
from pipeline.desk import draft_edits, findings, round_ups
from pipeline.desk.drafts import DraftView
from pipeline.desk.round_ups import ToldStory


@dataclass(frozen=True)
class _Shown:
    view: DraftView
    brief: ResearchBrief
    story_id: int | None  # in a round-up

    @property
    def key(self) -> str:
        return f"{self.view.id}-of-{self.story_id}" if self.story_id else str(self.view.id)


def facts(view: DraftView) -> None:
    with kit.panel("facts"):
        with st.container(horizontal=True, vertical_alignment="center"):
            kit.heading(_("Facts"), _("The writers are given these, and nothing else."))
            rerun_button(view, Part.RESEARCH)
        story = _chosen_story(view) if view.content.is_round_up else None
        if (brief := story.brief if story else view.brief) is None:
            kit.byline(_("No facts yet. You can still write the captions by hand."))
            return
        shown = _Shown(view, brief, story.id if story else None)
        _story(shown)
        for index, finding in enumerate(brief.key_findings):
            label = _("Finding {number}", number=index + 1)
            _quoted(shown, label, "key_findings", index, finding.text, finding)
        _new_finding(shown)
        for index, point in enumerate(brief.data_points):
            _quoted(shown, point.claim, "data_points", index, point.value, point)
        _sources(shown)


def _chosen_story(view: DraftView) -> ToldStory:
    told = {story.id: story for story in round_ups.stories_of(kit.room(), view.id)}
    chosen = st.selectbox(
        _("Facts of"),
        list(told),
        format_func=lambda id_: f"{list(told).index(id_) + 1}. {told[id_].title}",
        filter_mode=None,
        key=f"facts-of-{view.id}-{len(told)}",
    )
    story_buttons(view, told[chosen], "facts")
    return told[chosen]


def _box(shown: _Shown, label: str, field: str, index: int, value: str) -> None:
    view, room, name, typist = shown.view, kit.room(), kit.who(), kit.typist()
    kit.live_text(
        label,
        key=f"fact-{shown.key}-{field}-{index}",
        value=value,
        version=view.revision,
        save=lambda text, base: draft_edits.save_fact(
            room, view.id, field, index, text, base, name, typist, shown.story_id
        ),
        rows=1,
    )


def _story(shown: _Shown) -> None:
    view, brief = shown.view, shown.brief
    _box(shown, _("Summary"), "topic_summary", 0, brief.topic_summary)
    key = f"status-{shown.key}-{brief.status}"

    def save_status() -> None:
        chosen = st.session_state.pop(key)
        draft_edits.save_fact(
            kit.room(),
            view.id,
            "status",
            0,
            chosen,
            view.revision,
            kit.who(),
            story_id=shown.story_id,
        )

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
        _box(shown, _("Credit as source"), "originator", 0, brief.originator)
    with via:
        _box(shown, _("Credit as via"), "via", 0, brief.via or "")


def _quoted(
    shown: _Shown, label: str, field: str, index: int, value: str, fact: KeyFinding | DataPoint
) -> None:
    brief = shown.brief
    outlets = {each.url: each.outlet for each in brief.sources}
    outlets |= {brief.price.url: STORE} if brief.price else {}
    outlet = outlets.get(fact.source, fact.source)
    with st.container(key=f"fact-row-{field}-{index}"):
        ours, theirs = st.columns(2, gap="xsmall")
        with ours:
            _box(shown, label, field, index, value)
        with theirs:
            kit.html(
                '<figure class="w-quote"><figcaption class="w-byline">{source}{status}</figcaption>'
                "<blockquote>{quote}</blockquote></figure>",
                quote=fact.quote,
                source=kit.outside_link(fact.source, outlet),
                status=kit.status_badge(fact.status),
            )


def _new_finding(shown: _Shown) -> None:
    view = shown.view
    quote, text = f"new-finding-quote-{shown.key}", f"new-finding-text-{shown.key}"

    def add() -> None:
        typed = st.session_state
        findings.add(kit.room(), view.id, typed[quote], typed[text], kit.who(), shown.story_id)
        typed.update({quote: "", text: ""})

    with (
        st.expander(_("Add a finding"), key=f"add-finding-{shown.key}"),
        st.form(f"new-finding-{shown.key}", border=False),
    ):
        st.text_area(_("The source's sentence, or a few words of it"), key=quote)
        st.text_area(_("In your words (optional)"), key=text)
        st.form_submit_button(
            _("Add to the facts"),
            on_click=kit.attempt_on,
            args=(view.id, add),
            kwargs={"done": _("Finding added. Rerun a caption to have it told.")},
        )


def _sources(shown: _Shown) -> None:
    brief = shown.brief
    with st.container(key="fact-row-sources", gap="xsmall"):
        kit.heading(_("Sources"))
        for source in brief.sources:
            kit.byline(
                kit.outside_link(source.url, source.title),
                source.outlet,
                kit.badge(kit.tier_label(source.tier)),
                None if source.resolved else kit.badge(_("Feed text only"), "warn"),
            )
        notes = brief.notes if shown.story_id else shown.view.content.notes.get(Part.RESEARCH, [])
        gaps: list[kit.Text] = [*notes, *brief.gaps]
        for gap in gaps:
            kit.note(gap, "warn")

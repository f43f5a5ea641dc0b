"""An opened story: its own words, its reports, and the ways to regroup it."""

from functools import partial

import streamlit as st

from core.contracts.stories import Novelty
from pages import kit
from pages.kit import _
from pages.shared.story.follow_up import second_thoughts
from pipeline.desk import stories, story_edits
from pipeline.desk.stories import StoryRow


def details(story: StoryRow) -> None:
    if story.novelty is not Novelty.NEW:
        second_thoughts(story)
        kit.desk_button(
            _("Treat as a new story"), story_edits.overrule, story.id, key=f"overrule-{story.id}"
        )
    _reports(story)
    _merge(story)
    # Last, since the boxes mount late and would push a button from under the thumb.
    if not story.draft:
        _text(story, "title", _("Title"), story.title, story.title_version, rows=1)
        _text(story, "summary", _("Summary"), story.summary, story.summary_version, rows=4)


def _text(
    story: StoryRow, part: story_edits.TextPart, label: str, value: str, version: int, rows: int
) -> None:
    kit.live_text(
        label,
        key=f"story-{part}-{story.id}",
        value=value,
        version=version,
        save=partial(story_edits.edit, kit.room(), story.id, part, by=kit.who()),
        limit=story_edits.LIMITS[part],
        rows=rows,
    )


def _reports(story: StoryRow) -> None:
    reports = stories.reports(kit.room(), story.id)
    for report in reports:
        with st.container(
            horizontal=True, vertical_alignment="center", key=f"report-{report.item_id}"
        ):
            kit.html(
                '<div class="w-report">{title}'
                '<div class="w-byline">{link}<span>{age}</span></div></div>',
                title=report.title,
                link=kit.outside_link(report.url, report.outlet or _("Pasted text")),
                age=kit.ago(report.at),
            )
            if len(reports) > 1:
                kit.desk_button(
                    _("Split off"),
                    story_edits.split,
                    story.id,
                    report.item_id,
                    key=f"split-{report.item_id}",
                    done=_("That report is now a story of its own."),
                )


def _merge(story: StoryRow) -> None:
    if not (choices := stories.merge_choices(kit.room(), story.id)):
        return
    key = f"merge-into-{story.id}"

    def merge() -> None:
        if (into := st.session_state.get(key)) is None:
            kit.toast(_("Choose another story to merge with."), failed=True)
            return
        done = _("The stories are merged.")
        kit.attempt(story_edits.merge, kit.room(), story.id, into, kit.who(), done=done)

    with st.form(f"merge-{story.id}", border=False):
        st.selectbox(
            _("The same story as"),
            list(choices),
            key=key,
            index=None,
            # A select box tells its options apart by their labels, and two titles can be equal.
            format_func=lambda story_id: f"{choices[story_id]} (#{story_id})",
            placeholder=_("Choose a story"),
        )
        st.form_submit_button(_("Merge"), on_click=merge)

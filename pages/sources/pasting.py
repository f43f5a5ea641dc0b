"""One article, by its link or its text, and the short way from it to a draft."""

from dataclasses import dataclass, field

import streamlit as st

from core.contracts.items import FetchOrder, PastedText
from core.contracts.stories import Novelty
from pages import kit
from pages.kit import _
from pages.shared.story.list_item import outline
from pipeline.desk import runs, stories, story_edits
from pipeline.desk.runs import Activity
from pipeline.desk.stories import StoryRow

_OPEN = "pasting"
_SENT = "pasting-sent"
# On a phone, the button that sends a text is a whole screen below the story that it becomes.
_SHOW_RESULT = """<script data-run="{run}">
document.querySelector(".st-key-pasted-story").scrollIntoView({{block: "center"}})
</script>"""


@dataclass
class _Sent:
    run_id: str
    link: str | None
    item_ids: list[int] = field(default_factory=list)


def button() -> None:
    st.button(_("Paste a link"), key="paste", icon=":material/link:", on_click=_toggle)


def forms(work: list[Activity]) -> None:
    # Drawn or not, it takes one place, so that what follows keeps its own.
    with st.container():
        if not st.session_state.get(_OPEN):
            return
        read = _follow(work)
        with kit.panel("paste"):
            _link_form()
            with st.container(key="pasted-story"):
                for story in read:
                    _offer(story)
                if read:
                    script = _SHOW_RESULT.format(run=st.session_state[_SENT].run_id)
                    st.html(script, unsafe_allow_javascript=True)
            with st.expander(_("Page cannot be read? Paste its text")):
                _text_form()


def _toggle() -> None:
    st.session_state[_OPEN] = not st.session_state.get(_OPEN)


def _link_form() -> None:
    with st.form("paste-link", border=False):
        st.text_input(_("Article link"), key="pasted-link", placeholder="https://")
        kit.submit(_("Read the article"), _send_link)


def _send_link() -> None:
    _send(FetchOrder(link=st.session_state["pasted-link"]))


def _send(order: FetchOrder) -> None:
    st.session_state[_SENT] = _Sent(runs.fetch(kit.room(), order, kit.who()), order.link)


def _follow(work: list[Activity]) -> list[StoryRow]:
    """The story that the last link or text has become, once it is screened."""
    sent: _Sent | None = st.session_state.get(_SENT)
    if sent is None or any(task.run_id == sent.run_id for task in work):
        return []
    if (harvest := runs.harvest(kit.room(), sent.run_id)) is None:
        return []
    if sent.link:  # text that is pasted after a page refused is filed under that page's link
        st.session_state["pasted-url"] = sent.link if harvest.failures else ""
        sent.link = None
    sent.item_ids = harvest.seen_ids
    return stories.carrying(kit.room(), harvest.seen_ids)


def _offer(story: StoryRow) -> None:
    outline(story)
    with st.container(horizontal=True, gap="xsmall"):
        if story.draft:
            kit.link("review", _("Open the draft"), draft=story.draft.id)
        else:
            kit.button(_("Draft it now"), _draft, story.id, key=f"draft-{story.id}", type="primary")
        item_ids = st.session_state[_SENT].item_ids
        reports = stories.reports(kit.room(), story.id)
        joined = any(report.item_id not in item_ids for report in reports)
        if joined or story.novelty is not Novelty.NEW:
            kit.desk_button(
                _("It is a different story"),
                story_edits.set_apart,
                story.id,
                item_ids,
                key=f"different-{story.id}",
            )


def _draft(story_id: int) -> None:
    [draft_id] = runs.draft_stories(kit.room(), [story_id], kit.who())
    st.session_state.update({_OPEN: False, _SENT: None})
    kit.go("review", draft_id)


def _text_form() -> None:
    with st.form("paste-text", border=False):
        st.text_area(_("Article text"), key="pasted-text", height=200)
        st.text_input(_("Headline (optional)"), key="pasted-title")
        st.text_input(_("Outlet to credit"), key="pasted-outlet")
        st.text_input(_("Its link (optional)"), key="pasted-url")
        kit.submit(_("Add the text"), _send_text)


def _send_text() -> None:
    typed = {name: st.session_state[f"pasted-{name}"] for name in PastedText.model_fields}
    _send(FetchOrder(text=PastedText(**typed)))
    st.session_state.update({f"pasted-{name}": "" for name in (*typed, "link")})

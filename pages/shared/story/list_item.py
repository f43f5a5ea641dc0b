"""One story in the list."""

import streamlit as st
from markupsafe import Markup

from core.contracts.stories import Choice, Novelty
from core.messages import Message, msg
from core.stories.rank import OLD
from pages import kit
from pages.kit import _
from pages.shared.story.details import details
from pages.shared.story.follow_up import question
from pipeline.desk import story_edits, thumbnails
from pipeline.desk.stories import OurDraft, StoryFilter, StoryRow

LAST_SKIPPED = "last-skipped"
OPENED = "opened-story"
OUTLETS_NAMED = 3


def card(story: StoryRow, *, searching: bool) -> None:
    with kit.panel(f"story-{story.id}"):
        outline(story, searching=searching)
        question(story)
        with st.container(horizontal=True, gap="xsmall"):
            _buttons(story)
        if st.session_state.get(OPENED) == story.id:
            details(story)


def outline(story: StoryRow, *, searching: bool = False) -> None:
    """What an editor needs in order to decide."""
    change = '<div class="w-note w-warn">{change}</div>'
    kit.html(
        '<div class="w-story {picked}"><div class="w-story-head">{picture}<h2>{title}</h2></div>'
        '<div class="w-byline">{badges}</div><p class="w-paragraph">{summary}</p>'
        '<div class="w-byline">{facts}</div>'
        '<p class="w-story-score"><b>{score}</b> {reasons}</p>{changes}</div>',
        picked="w-picked" if story.picked else "",
        picture=_picture(story.profile.image_url),
        title=story.title,
        badges=Markup().join(_badges(story, searching)),
        summary=story.summary,
        facts=_facts(story),
        score=_("Score {score}", score=f"{story.score:.2f}"),
        reasons=" · ".join(map(kit.say, story.reasons)),
        changes=Markup().join(kit.markup(change, change=each) for each in _warnings(story)),
    )
    if story.earlier:
        with st.container(gap="xsmall"):
            _our_post(story.earlier)


def _warnings(story: StoryRow) -> list[Message]:
    if story.profile.pasted and kit.room().now() - story.at > OLD:
        old = msg("Published {time}. Check that it is still news.", time=kit.moment(story.at))
        return [*story.changes, old]
    return story.changes


def _picture(url: str | None) -> Markup:
    """One that is on its way has its place kept, so that no button moves under a thumb."""
    coming = thumbnails.are_coming(kit.room(), [url])
    if small := thumbnails.ready(kit.room(), url):
        return kit.markup('<img class="w-thumbnail" src="{small}" alt="">', small=small)
    return Markup('<i class="w-thumbnail"></i>' if coming else "")


def _badges(story: StoryRow, searching: bool) -> list[Markup]:
    novelty: dict[Novelty, tuple[str, kit.Tone]] = {
        Novelty.NEW: (_("New"), "info"),
        Novelty.FOLLOW_UP: (_("Follow-up"), "warn"),
        Novelty.DUPLICATE: (_("Duplicate"), "plain"),
    }
    badges = [
        kit.state_badge(story.draft.state) if story.draft else kit.badge(*novelty[story.novelty])
    ]
    if story.profile.kind.is_newsy or story.novelty is Novelty.FOLLOW_UP:
        badges.append(kit.status_badge(story.profile.status))
    if story.sample:
        badges.append(kit.badge(_("Sample")))
    if searching and story.listed_under in (StoryFilter.SKIPPED, StoryFilter.FILTERED):
        badges.append(
            kit.badge(_("Skipped") if story.listed_under is StoryFilter.SKIPPED else _("Filtered"))
        )
    return badges


def _facts(story: StoryRow) -> Markup:
    first, *others = [outlet or _("Pasted text") for outlet in story.profile.outlets] or [""]
    named = ", ".join(others[: OUTLETS_NAMED - 1])
    if len(others) >= OUTLETS_NAMED:
        named += f" +{len(others) - OUTLETS_NAMED + 1}"
    return kit.spans(kit.outside_link(story.profile.url, first), named, kit.ago(story.at))


def _our_post(draft: OurDraft) -> None:
    kit.byline(
        _("Ours: {title}", title=draft.title),
        kit.state_badge(draft.state),
        *(kit.outside_link(url, platform) for platform, url in draft.post_urls),
    )
    kit.link("review", _("Open our draft"), draft=draft.id)


def _buttons(story: StoryRow) -> None:
    def choice(label: str, to: Choice, icon: str) -> None:
        # A key for each choice, so that a double tap cannot undo its own first half.
        kit.button(label, _choose, story.id, to, key=f"{to}-{story.id}", icon=icon)

    if story.draft:
        label = _("Open the round-up") if story.draft.is_round_up else _("Open the draft")
        kit.link("review", label, draft=story.draft.id)
    if story.picked:
        choice(_("Picked"), Choice.OPEN, ":material/check_circle:")
    else:
        choice(_("Pick"), Choice.PICKED, ":material/add:")
    if story.listed_under is StoryFilter.OPEN:
        choice(_("Skip"), Choice.SKIPPED, ":material/close:")
    elif story.listed_under is not StoryFilter.DRAFTED:
        kit.desk_button(
            _("Bring back"),
            story_edits.recover,
            story.id,
            key=f"recover-{story.id}",
            done=_("The story is back in the list."),
        )
    opened = st.session_state.get(OPENED) == story.id
    label = _("Close") if opened else _("Details")
    kit.button(
        label, _open, None if opened else story.id, key=f"details-{story.id}", type="tertiary"
    )


def _choose(story_id: int, choice: Choice) -> None:
    if choice is not Choice.SKIPPED:
        story_edits.choose(kit.room(), story_id, choice, kit.who())
    elif skip := story_edits.skip(kit.room(), story_id, kit.who()):
        st.session_state[LAST_SKIPPED] = skip


def _open(story_id: int | None) -> None:
    st.session_state[OPENED] = story_id

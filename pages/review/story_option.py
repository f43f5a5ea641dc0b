"""The Instagram Story, which an editor may add to an approval."""

from collections.abc import Collection

import streamlit as st

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryKind, DeliveryState
from core.publishing import instagram_story
from pages import kit
from pages.kit import _
from pages.kit.streamlit_internals import media_address
from pages.review.posts import meant_platforms
from pipeline.desk import approvals
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView

STORY = DeliveryKind.STORY.value  # its name among the platforms' posts, in the browser's reports


def story_plan(view: DraftView) -> Plan | None:
    """None until it is asked for, since it has to be drawn."""
    chosen = st.query_params.get(_key(view.id))
    st.session_state.setdefault(_key(view.id), chosen == "yes" if chosen else was_asked_for(view))
    wanted = _ticked(view.id) and _offered(view)
    return approvals.story_plan(kit.room(), view.id) if wanted else None


def was_asked_for(view: DraftView) -> bool:
    """Approving again after an edit keeps the Story, unless it was the one thing taken back."""
    if view.story is None:
        return False
    taken_back = view.story.state in (DeliveryState.CANCELLED, DeliveryState.RETRACTED)
    feed = [post.state for post in view.deliveries if post.platform is instagram_story.PLATFORM]
    return not taken_back or view.story.state in feed


def goes_with(draft_id: int, platforms: Collection[Platform]) -> bool:
    """Whether approving these posts sends the Story too. It never leaves ahead of its feed post."""
    story = approvals.story_plan(kit.room(), draft_id) if _ticked(draft_id) else None
    if not (story and story.sends):
        return False
    feed = instagram_story.PLATFORM
    return feed in platforms or not approvals.plan(kit.room(), draft_id)[feed].sends


def story_tick(view: DraftView) -> None:
    def keep_in_address() -> None:
        """A phone reloads a page that was in the background."""
        st.query_params[_key(view.id)] = "yes" if _ticked(view.id) else "no"

    if _offered(view):
        st.checkbox(
            _("Add a Story"), key=_key(view.id), on_change=keep_in_address, persist_state="session"
        )


def story_preview(story: Plan | None) -> None:
    if story and story.jpeg:
        with kit.panel(STORY):
            kit.heading(instagram_story.NAME, _("It follows the post, and stays up for 24 hours."))
            kit.html(
                '<img class="w-story" src="{url}" alt="{alt}">',
                url=media_address(story.jpeg, "image/jpeg", STORY),
                alt=instagram_story.NAME,
            )


def _offered(view: DraftView) -> bool:
    has_post = instagram_story.PLATFORM in meant_platforms(view)
    return has_post and view.content.image is not None and not view.discarded


def _ticked(draft_id: int) -> bool:
    return bool(st.session_state.get(_key(draft_id)))


def _key(draft_id: int) -> str:
    return f"add-story-of-{draft_id}"

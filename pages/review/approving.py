"""Turns a tap into an approval of what was on screen, or asks to confirm what has changed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

import streamlit as st

from core.contracts.base import Platform
from pages import kit
from pages.kit import autosave
from pages.kit.dialogs import close_dialog
from pages.review.posts import post_name
from pages.review.story_option import STORY, goes_with
from pipeline.desk import approvals
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView


@dataclass(frozen=True)
class ApprovalIntent:
    draft_id: int
    platforms: tuple[Platform, ...]
    when: datetime | None = None
    overtaken: bool = False  # the preview changed under the tap


def fingerprints(plans: Iterable[Plan]) -> dict[str, str]:
    return {post_name(plan): plan.fingerprint for plan in plans}


def report_seen_revision(view: DraftView, plans: Iterable[Plan], *, ready: bool) -> None:
    """Draw it after the previews. It watches the buttons whose keys start with "decide-"."""
    shown = {
        "draft": view.id,
        "revision": view.revision,
        "plans": fingerprints(plans),
        "ready": ready,
    }
    with st.container(key="unseen-revision"):
        autosave.mount("seen_revision", "seen_revision", shown, on_seen_change=lambda: None)


def awaiting_confirmation(draft_id: int) -> ApprovalIntent | None:
    intent: ApprovalIntent | None = st.session_state.get("to-confirm")
    return intent if intent and intent.draft_id == draft_id else None


def approve_as_seen(intent: ApprovalIntent) -> None:
    seen = (st.session_state.get("seen_revision") or {}).get("seen") or {}
    previewed = seen.get("draft") == intent.draft_id and not seen["unpreviewed"]
    story = [STORY] if goes_with(intent.draft_id, intent.platforms) else []
    if previewed and {*intent.platforms, *story}.isdisjoint(seen["unseen"]):
        approve(intent, seen["revision"], seen["plans"])
    else:
        _ask(intent, overtaken=not previewed)


def approve(intent: ApprovalIntent, revision: int, shown: Mapping[str, str]) -> None:
    try:
        approvals.approve(
            kit.room(),
            intent.draft_id,
            revision,
            kit.who(),
            intent.platforms,
            intent.when,
            shown={platform: shown[platform] for platform in Platform if platform in shown},
            # Asked now, since the tick may have changed along with this tap.
            story=goes_with(intent.draft_id, intent.platforms),
            shown_story=shown.get(STORY),
        )
    except approvals.StaleApproval:
        _ask(intent, overtaken=True)
    else:
        cancel()
        close_dialog()


def cancel() -> None:
    st.session_state.pop("to-confirm", None)


def _ask(intent: ApprovalIntent, *, overtaken: bool) -> None:
    st.session_state["to-confirm"] = replace(intent, overtaken=overtaken)
    close_dialog()

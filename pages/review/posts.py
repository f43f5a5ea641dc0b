"""Each platform's post with its caption's box: side by side, or a tab each on a phone."""

from collections.abc import Iterable, Mapping

import streamlit as st
from markupsafe import Markup

from core.contracts.base import CAPTION_OF, Platform
from pages import kit
from pages.kit import _, autosave
from pages.shared.draft.caption_editor import caption_editor
from pages.shared.draft.previews import preview
from pages.shared.draft.reruns import rerun_button
from pages.shared.draft.trailer import trailer_switch
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView


def posts(view: DraftView, plans: Mapping[Platform, Plan]) -> None:
    handles = {
        f"{platform}_handle": plan.account.username
        for platform, plan in plans.items()
        if plan.account and plan.account.username
    }
    preferences = kit.room().preferences().model_copy(update=handles)
    with st.container(key="posts"):
        _tabs(view, plans)
        for platform, column in zip(Platform, st.columns(len(Platform), gap="small"), strict=True):
            with column, kit.panel(platform):
                preview(view, platform, plans[platform].parcel, preferences)
                trailer_switch(view, platform)
                caption_editor(view, platform)
                rerun_button(view, CAPTION_OF[platform])


def see_first(platforms: Iterable[Platform]) -> None:
    """Draw it beside a button that sends these posts. Until each is seen, it takes that place."""
    ways = (
        kit.markup(
            '<button type="button" data-see="{name}"><span>{label}</span></button>',
            name=platform.value,
            label=_("See {platform}", platform=platform.label),
        )
        for platform in platforms
    )
    kit.html('<div class="w-ways">{ways}</div>', ways=Markup().join(ways))


def _tabs(view: DraftView, plans: Mapping[Platform, Plan]) -> None:
    tabs = [
        {
            "name": platform,
            "label": platform.label,
            "fingerprint": plans[platform].fingerprint,
            "frozen": CAPTION_OF[platform] in view.frozen,
            "trouble": _trouble(view, platform),
        }
        for platform in Platform
    ]
    words = {"unseen": _("Not seen yet"), "edit": _("Edit"), "done": _("Done")}
    autosave.mount("post_tabs", "post-tabs", {"draft": view.id, "posts": tabs, "words": words})


def _trouble(view: DraftView, platform: Platform) -> str:
    """What waits for the editor behind a tab."""
    part = CAPTION_OF[platform]
    if any(each.part is part and not each.passed_over_by for each in view.conflicts):
        return _("Two versions")
    check = view.checks.get(part)
    failing = check and any(finding.severity == "error" for finding in check.findings)
    return _("Needs revision") if failing else ""

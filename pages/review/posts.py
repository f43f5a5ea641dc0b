"""Each platform's post with its caption's box: side by side, or a tab each on a phone."""

from collections.abc import Iterable, Mapping

import streamlit as st
from markupsafe import Markup

from core.contracts.base import CAPTION_OF, Platform
from core.contracts.drafts import DraftKind
from core.contracts.publishing import DeliveryKind
from core.own_posts.platforms import meant_for
from pages import kit
from pages.kit import _, autosave
from pages.shared.draft.caption_editor import caption_editor
from pages.shared.draft.previews import preview, swiped
from pages.shared.draft.reruns import rerun_button
from pages.shared.draft.trailer import trailer_switch
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView


def posts(view: DraftView, plans: Mapping[Platform, Plan], story: Plan | None) -> None:
    handles = {
        f"{platform}_handle": plan.account.username
        for platform, plan in plans.items()
        if plan.account and plan.account.username
    }
    preferences = kit.room().preferences().model_copy(update=handles)
    with st.container(key="posts"):
        _tabs(view, plans, story)
        for platform, column in zip(Platform, st.columns(len(Platform), gap="small"), strict=True):
            with column, kit.panel(platform):
                preview(view, platform, plans[platform].parcel, preferences)
                caption_editor(view, platform)
                trailer_switch(view, platform)
                if view.kind is not DraftKind.OWN:
                    rerun_button(view, CAPTION_OF[platform])


def meant_platforms(view: DraftView) -> list[Platform]:
    """An own post may leave a platform out. A blank one is blocked on all of them."""
    return (view.kind is DraftKind.OWN and meant_for(view.content)) or list(Platform)


def post_name(plan: Plan) -> str:
    """Tells the posts of one draft apart: the platform, or the kind where it is no feed post."""
    return plan.platform if plan.kind is DeliveryKind.POST else plan.kind


def see_first(going: Iterable[Plan]) -> None:
    """Draw it beside a button that sends these posts. Until each is seen, it takes that place."""
    ways = (
        kit.markup(
            '<button type="button" data-see="{name}" data-label="{label}">'
            "<span>{label}</span></button>",
            name=post_name(plan),
            label=_("See {platform}", platform=plan.name),
        )
        for plan in going
    )
    kit.html('<div class="w-ways">{ways}</div>', ways=Markup().join(ways))


def _tabs(view: DraftView, plans: Mapping[Platform, Plan], story: Plan | None) -> None:
    meant = meant_platforms(view)
    tabs = [
        {
            "name": platform,
            "label": platform.label,
            "fingerprint": plans[platform].fingerprint,
            "slides": swiped(platform, plans[platform].parcel),
            "frozen": CAPTION_OF[platform] in view.frozen,
            "trouble": _trouble(view, platform) if platform in meant else "",
            "leftOut": platform not in meant,
        }
        for platform in Platform
    ]
    # The Story has no tab, since it is shown beside the tick that asks for it.
    others = [{"name": post_name(story), "fingerprint": story.fingerprint}] if story else []
    count = len(view.content.pictures)
    words = {
        "slides": [
            _("See slide {number} of {count}", number=place + 1, count=count)
            for place in range(count)
        ],
        "unseen": _("Not seen yet"),
        "leftOut": _("Left out"),
        "edit": _("Edit"),
        "done": _("Done"),
    }
    data = {"draft": view.id, "posts": [*tabs, *others], "words": words}
    autosave.mount("post_tabs", "post-tabs", data)


def _trouble(view: DraftView, platform: Platform) -> str:
    """What waits for the editor behind a tab."""
    part = CAPTION_OF[platform]
    if any(each.part is part and not each.passed_over_by for each in view.conflicts):
        return _("Two versions")
    check = view.checks.get(part)
    failing = check and any(finding.severity == "error" for finding in check.findings)
    return _("Needs revision") if failing else ""

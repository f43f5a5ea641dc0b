"""The bar at the foot of Review, and the answers that it offers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

import streamlit as st

from core.contracts.base import Platform
from core.contracts.drafts import DraftKind
from core.contracts.publishing import DeliveryState
from core.text.hashing import digest
from pages import kit
from pages.kit import _
from pages.kit.dialogs import dialog, open_dialog
from pages.review import approving, reasons
from pages.review.approving import ApprovalIntent
from pages.review.posts import meant_platforms, post_name, see_first
from pages.review.results import results
from pages.review.schedule_and_reject import reject_form, schedule_form
from pages.review.story_option import STORY, goes_with
from pipeline.desk import drafts, review
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView
from pipeline.desk.review import Blocker


@dataclass(frozen=True)
class _Choices:
    """What could go out, and what stands in its way. Each post is known by `post_name`."""

    draft_id: int
    plans: dict[str, Plan]  # of the posts that have yet to be sent
    blockers: dict[str, list[Blocker]]

    @classmethod
    def of(cls, view: DraftView, plans: Iterable[Plan]) -> Self:
        room, typist = kit.room(), kit.typist()
        # Half a thread is finished as it was approved, so its text is past blocking.
        posted = {delivery.platform for delivery in view.deliveries if delivery.live}
        meant = meant_platforms(view)
        unsent = {post_name(p): p for p in plans if p.sends and p.platform in meant}
        blockers = {
            name: review.story_blockers(room, view.id, typist)
            if name == STORY
            else review.blockers_of(room, view.id, {plan.platform} - posted, typist)
            for name, plan in unsent.items()
        }
        return cls(view.id, unsent, blockers)

    @property
    def platforms(self) -> list[Platform]:
        return [platform for platform in Platform if platform in self.plans]

    @property
    def open_platforms(self) -> list[Platform]:
        return [each for each in self.platforms if self.clear(self.going([each]))]

    def going(self, platforms: Collection[Platform]) -> list[Plan]:
        """What approving these platforms would send."""
        names = {*platforms, STORY} if goes_with(self.draft_id, platforms) else platforms
        return [plan for name, plan in self.plans.items() if name in names]

    def clear(self, going: list[Plan]) -> bool:
        return not any(plan.problem for plan in going) and all(
            blocker.overridden_by for blocker in self.blocking(going)
        )

    def blocking(self, going: list[Plan]) -> Collection[Blocker]:
        return {b.key: b for plan in going for b in self.blockers[post_name(plan)]}.values()


def decision_bar(view: DraftView, plans: list[Plan]) -> None:
    choices = _Choices.of(view, plans)
    intent = approving.awaiting_confirmation(view.id) if choices.plans else None
    going = choices.going(intent.platforms if intent else choices.platforms)
    ready = choices.clear(going)

    approving.report_seen_revision(view, plans, ready=ready and not view.busy)
    with kit.action_bar():
        with st.container(key="reasons", gap="xxsmall"):
            results(view)
            if intent:
                reasons.question(going, intent.when, overtaken=intent.overtaken)
            reasons.in_the_way(view, choices.blocking(going))
            reasons.outlook(going, ready=ready)
        with st.container(
            key="decisions", horizontal=True, gap="xsmall", width="content", wrap=False
        ):
            if view.discarded:
                _discard_button(view, _("Bring back"), undo=True)
                _next_story(view, primary=True)
            elif intent:
                _confirmation(view, going, intent, ready=ready)
            elif going:
                _answers(view, choices, going)
            else:
                kit.link("published", _("Manage on Published"))
                _next_story(view, primary=True)
    events = [plan.event_at for plan in plans if plan.event_at]
    dialog(
        view.id,
        "schedule",
        _("Schedule"),
        schedule_form,
        view,
        choices.open_platforms,
        min(events, default=None),
    )
    dialog(view.id, "reject", _("Reject"), reject_form, view)


def _answers(view: DraftView, choices: _Choices, going: list[Plan]) -> None:
    unsent = choices.platforms

    def approve(label: str, key: str, platforms: list[Platform]) -> None:
        intent = ApprovalIntent(view.id, tuple(platforms))
        st.button(
            label,
            type="primary" if key == "all" else "secondary",
            width="content" if key == "all" else "stretch",
            disabled=not choices.clear(choices.going(platforms)),
            **kit.acts_on(view.id, f"decide-{key}", approving.approve_as_seen, intent),
        )

    rejects = kit.acts_on(view.id, "reject", open_dialog, view.id, "reject")
    begun = any(each.state is not DeliveryState.CANCELLED for each in view.deliveries)
    own = view.kind is DraftKind.OWN
    if begun:
        _next_story(view, primary=False)
    elif own:  # no agent could redo it
        st.button(_("Change"), key=f"change-{view.id}", on_click=kit.go, args=("compose", view.id))
    else:
        st.button(_("Reject"), shortcut="T", **rejects)
    st.button(
        _("Schedule"),
        icon=":material/schedule:",
        disabled=not choices.open_platforms,
        **kit.acts_on(view.id, "decide-later", open_dialog, view.id, "schedule"),
    )
    # Keyed by the state, so that it closes once it has been acted on.
    with st.popover(_("More"), icon=":material/more_horiz:", key=f"more-{view.state}"):
        for platform in unsent if len(unsent) > 1 else ():
            approve(_("Publish on {platform} only", platform=platform.label), platform, [platform])
        if begun and not own:
            st.button(_("Reject"), width="stretch", **rejects)
        _discard_button(view, _("Discard draft"), undo=False)
        with st.container(key="shortcuts"):
            kit.byline(_("Ctrl+Enter approves"), _("T rejects"), _("J and K move along the queue"))
    see_first(going if choices.clear(going) else [])
    one = _("Publish on {platform}", platform=going[0].name)
    approve(_("Approve & publish") if going[1:] else one, "all", unsent)


def _confirmation(
    view: DraftView, going: list[Plan], intent: ApprovalIntent, *, ready: bool
) -> None:
    st.button(_("Cancel"), key="back-to-draft", on_click=approving.cancel)
    see_first(going)
    shown = approving.fingerprints(going)
    key = f"confirm-{digest(view.revision, shown)}"  # a tap on an older button approves nothing
    st.button(
        _("Confirm & schedule") if intent.when else _("Confirm & publish"),
        type="primary",
        disabled=not ready,
        **kit.acts_on(view.id, key, approving.approve, intent, view.revision, shown),
    )


def _discard_button(view: DraftView, label: str, *, undo: bool) -> None:
    key = "bring-back" if undo else "discard"
    st.button(
        label,
        width="content" if undo else "stretch",
        **kit.acts_on(view.id, key, review.discard, kit.room(), view.id, kit.who(), undo=undo),
    )


def _next_story(view: DraftView, *, primary: bool) -> None:
    following = next((line.id for line in drafts.queue(kit.room(), 2) if line.id != view.id), None)
    st.button(
        _("Next story") if following else _("Done"),
        key="next-story",
        type="primary" if primary else "secondary",
        shortcut="N",
        on_click=kit.go,
        args=("review", following),
    )

"""The bar at the foot of Review: what blocks approval, the answers, and the results."""

from collections.abc import Collection

import streamlit as st

from core.contracts.base import Part, Platform
from core.contracts.publishing import DeliveryState
from core.text.hashing import digest
from pages import kit
from pages.kit import _
from pages.kit.dialogs import dialog, open_dialog
from pages.review import approving
from pages.review.approving import ApprovalIntent
from pages.review.posts import see_first
from pages.review.results import results
from pages.review.schedule_and_reject import reject_form, schedule_form
from pages.shared.draft.verdicts import source_quote
from pipeline.desk import drafts, pause, review
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView
from pipeline.desk.review import Blocker

Plans = dict[Platform, Plan]


def decision_bar(view: DraftView, plans: Plans) -> None:
    unsent = [platform for platform, plan in plans.items() if plan.sends]
    # Half a thread is finished as it was approved, so its text is past blocking.
    posted = {delivery.platform for delivery in view.deliveries if delivery.live}
    blockers = {
        platform: review.blockers_of(kit.room(), view.id, {platform} - posted, kit.typist())
        for platform in unsent
    }
    clear = [
        platform
        for platform in unsent
        if not plans[platform].problem and all(b.overridden_by for b in blockers[platform])
    ]
    intent = approving.awaiting_confirmation(view.id) if unsent else None
    wanted = [platform for platform in unsent if intent is None or platform in intent.platforms]
    ready = set(wanted) <= set(clear)

    approving.report_seen_revision(view, plans, ready=ready and not view.busy)
    with kit.action_bar():
        with st.container(key="reasons", gap="xxsmall"):
            results(view, plans)
            if intent:
                _reason("warn", _("The preview is now up to date."), _question(intent))
            _blockers(view, {b.key: b for p in wanted for b in blockers[p]}.values())
            _outlook([plans[platform] for platform in wanted], ready=ready)
        with st.container(
            key="decisions", horizontal=True, gap="xsmall", width="content", wrap=False
        ):
            if view.discarded:
                _discard_button(view, _("Bring back"), undo=True)
                _next_story(view, primary=True)
            elif intent:
                _confirmation(view, plans, intent, ready=ready)
            elif unsent:
                _answers(view, unsent, clear)
            else:
                kit.link("published", _("Manage on Published"))
                _next_story(view, primary=True)
    events = [plan.event_at for plan in plans.values() if plan.event_at]
    dialog(
        view.id, "schedule", _("Schedule"), schedule_form, view, clear, min(events, default=None)
    )
    dialog(view.id, "reject", _("Reject"), reject_form, view)


def _reason(tone: kit.Tone, label: str, text: kit.Text, quote: str = "") -> None:
    kit.html(
        '<div class="w-reason w-{tone}"><b>{label}</b> {text}{quote}</div>',
        tone=tone,
        label=label,
        text=text,
        quote=source_quote(quote),
    )


def _question(intent: ApprovalIntent) -> str:
    names = ", ".join(platform.label for platform in intent.platforms)
    if intent.when:
        time = kit.moment(intent.when)
        return _("Check it, then confirm for {names} at {time}.", names=names, time=time)
    return _("Check it, then confirm for {names}.", names=names)


def _blockers(view: DraftView, blockers: Collection[Blocker]) -> None:
    unmade = {f"{part}:missing" for part in Part} if view.busy else set()
    if any(blocker.key in unmade for blocker in blockers):
        kit.progress(_("The draft is still being made…"))
    for blocker in blockers:
        if blocker.key in unmade:
            continue
        if blocker.overridden_by:
            _reason(
                "plain", _("Overridden by {name}.", name=blocker.overridden_by), blocker.message
            )
            continue
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            _reason("bad", _("Blocked."), blocker.message, blocker.quote)
            if blocker.overridable:
                _ways_past(view, blocker)


def _ways_past(view: DraftView, blocker: Blocker) -> None:
    key, what = f"override-{view.revision}-{blocker.key}", (kit.room(), view.id, view.revision)
    override = kit.acts_on(view.id, key, review.override, *what, blocker.key, by=kit.who())
    if blocker.key != review.UNCHECKED:
        st.button(_("Override"), **override)
        return
    with st.container(width="content", gap="xxsmall"):
        again = kit.acts_on(view.id, "check-again", review.check_again, *what)
        st.button(_("Check again"), width="stretch", **again)
        st.button(_("I have checked"), width="stretch", **override)


def _outlook(plans: list[Plan], *, ready: bool) -> None:
    """What approval would run into, and else where it would lead."""
    for plan in plans:
        if plan.problem:
            _reason("bad", _("Blocked."), f"{plan.platform.label}: {kit.say(plan.problem)}")
    if pause.status(kit.room()):
        _reason("warn", _("Publishing is paused."), _("Nothing goes out until it is resumed."))
    if ready and plans:
        outbox = ", ".join(plan.platform.label for plan in plans if plan.to_outbox)
        price = sum(plan.price for plan in plans)
        parts = [
            _(
                "{platform}: to {account}.",
                platform=plan.platform.label,
                account=kit.say(plan.account_name),
            )
            for plan in plans
            if not plan.to_outbox
        ]
        parts += [
            _("To the outbox, not posted: {names}.", names=outbox) if outbox else "",
            _("X charges US${price} for this.", price=f"{price:.3f}") if price else "",
        ]
        _reason("plain", "", " ".join(parts))


def _answers(view: DraftView, unsent: list[Platform], clear: list[Platform]) -> None:
    def approve(label: str, key: str, platforms: list[Platform]) -> None:
        intent = ApprovalIntent(view.id, tuple(platforms))
        st.button(
            label,
            type="primary" if key == "all" else "secondary",
            width="content" if key == "all" else "stretch",
            disabled=not set(platforms) <= set(clear),
            **kit.acts_on(view.id, f"decide-{key}", approving.approve_as_seen, intent),
        )

    rejects = kit.acts_on(view.id, "reject", open_dialog, view.id, "reject")
    begun = any(each.state is not DeliveryState.CANCELLED for each in view.deliveries)
    if begun:
        _next_story(view, primary=False)
    else:
        st.button(_("Reject"), shortcut="T", **rejects)
    st.button(
        _("Schedule"),
        icon=":material/schedule:",
        disabled=not clear,
        **kit.acts_on(view.id, "decide-later", open_dialog, view.id, "schedule"),
    )
    # Keyed by the state, so that it closes once it has been acted on.
    with st.popover(_("More"), icon=":material/more_horiz:", key=f"more-{view.state}"):
        for platform in unsent if len(unsent) > 1 else ():
            approve(_("Publish on {platform} only", platform=platform.label), platform, [platform])
        if begun:
            st.button(_("Reject"), width="stretch", **rejects)
        _discard_button(view, _("Discard draft"), undo=False)
        with st.container(key="shortcuts"):
            kit.byline(_("Ctrl+Enter approves"), _("T rejects"), _("J and K move along the queue"))
    see_first(unsent if set(unsent) <= set(clear) else [])
    one = _("Publish on {platform}", platform=unsent[0].label)
    approve(_("Approve & publish") if len(unsent) > 1 else one, "all", unsent)


def _confirmation(view: DraftView, plans: Plans, intent: ApprovalIntent, *, ready: bool) -> None:
    st.button(_("Cancel"), key="back-to-draft", on_click=approving.cancel)
    see_first(intent.platforms)
    shown = approving.fingerprints(plans)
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

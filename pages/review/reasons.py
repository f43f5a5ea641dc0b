"""What the decision bar says above its buttons."""

from collections.abc import Collection
from datetime import datetime

import streamlit as st

from core.contracts.base import Part
from pages import kit
from pages.kit import _
from pages.shared.draft.verdicts import source_quote
from pipeline.desk import pause, review
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView
from pipeline.desk.review import Blocker


def question(going: list[Plan], when: datetime | None, *, overtaken: bool) -> None:
    names = ", ".join(kit.say(plan.name) for plan in going)
    if when:
        text = _(
            "Check it, then confirm for {names} at {time}.", names=names, time=kit.moment(when)
        )
    else:
        text = _("Check it, then confirm for {names}.", names=names)
    _reason("warn", _("The preview is now up to date.") if overtaken else "", text)


def in_the_way(view: DraftView, blockers: Collection[Blocker]) -> None:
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


def outlook(plans: list[Plan], *, ready: bool) -> None:
    """What approval would run into, and else where it would lead."""
    for plan in plans:
        if plan.problem:
            _reason("bad", _("Blocked."), f"{kit.say(plan.name)}: {kit.say(plan.problem)}")
    if pause.status(kit.room()):
        _reason("warn", _("Publishing is paused."), _("Nothing goes out until it is resumed."))
    if ready and plans:
        outbox = ", ".join(kit.say(plan.name) for plan in plans if plan.to_outbox)
        price = sum(plan.price for plan in plans)
        parts = [
            _(
                "{platform}: to {account}.",
                platform=kit.say(plan.name),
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


def _reason(tone: kit.Tone, label: str, text: kit.Text, quote: str = "") -> None:
    kit.html(
        '<div class="w-reason w-{tone}"><b>{label}</b> {text}{quote}</div>',
        tone=tone,
        label=label,
        text=text,
        quote=source_quote(quote),
    )

"""What became of an approval on each platform."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.contracts.publishing import Action, DeliveryKind, DeliveryState
from pages import kit
from pages.kit import _
from pages.shared.sharing import share_row
from pipeline.desk import delivery_actions, published
from pipeline.desk.drafts import DraftView
from pipeline.desk.published import DeliveryView


def results(view: DraftView) -> None:
    if not (view.deliveries or view.story):
        return
    entry = published.entry(kit.room(), view.id)
    for delivery in filter(None, (*entry.posts, entry.story)):
        name = delivery.platform if delivery.kind is DeliveryKind.POST else delivery.kind
        with st.container(key=f"result-{name}", gap="xxsmall"):
            _result(view, delivery)
    for message in entry.other_loose_ends:
        kit.html('<div class="w-reason w-warn"><b>{text}</b></div>', text=message)


def _result(view: DraftView, delivery: DeliveryView) -> None:
    def does(action: Callable[..., None]) -> dict[str, Any]:
        key, what = f"{action.__name__}-{delivery.id}", (kit.room(), delivery.id, kit.who())
        return kit.acts_on(view.id, key, action, *what, seen=delivery.standing)

    url, scheduled = delivery.live_url, delivery.state is DeliveryState.SCHEDULED
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        kit.html(
            '<div class="w-byline w-reason"><b>{name}</b>{state}{when}{link}{error}</div>',
            name=delivery.name,
            state=kit.delivery_badge(delivery),
            when=kit.spans(kit.moment(delivery.due_at)) if scheduled else "",
            link=kit.outside_link(url, _("View post")) if url else "",
            error=delivery.note or "",
        )
        if Action.UNMARK in delivery.actions:
            st.button(_("Undo the mark"), type="tertiary", **does(delivery_actions.unmark))
    if delivery.state is DeliveryState.OUTBOX:
        with share_row(str(delivery.id), view.id, delivery):
            st.button(_("I posted it"), **does(delivery_actions.mark_live))

"""What became of an approval on each platform."""

from functools import partial

import streamlit as st

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState, Parcel
from pages import kit
from pages.kit import _
from pipeline.desk import drafts, published
from pipeline.desk.approvals import Plan
from pipeline.desk.drafts import DraftView


def results(view: DraftView, plans: dict[Platform, Plan]) -> None:
    if not view.deliveries:
        return
    entry = published.entry(kit.room(), view.id)
    for delivery in entry.posts:
        with st.container(
            key=f"result-{delivery.platform}",
            horizontal=True,
            vertical_alignment="center",
            gap="xsmall",
        ):
            url, scheduled = delivery.live_url, delivery.state is DeliveryState.SCHEDULED
            kit.html(
                '<div class="w-byline w-reason"><b>{name}</b>{state}{when}{link}{error}</div>',
                name=delivery.platform.label,
                state=kit.delivery_badge(delivery),
                when=kit.spans(kit.moment(delivery.due_at)) if scheduled else "",
                link=kit.outside_link(url, _("View post")) if url else "",
                error=delivery.note or "",
            )
            if delivery.state is DeliveryState.OUTBOX:
                _downloads(view, delivery.platform, plans[delivery.platform].parcel)
    for message in entry.other_loose_ends:
        kit.html('<div class="w-reason w-warn"><b>{text}</b></div>', text=message)


def _downloads(view: DraftView, platform: Platform, parcel: Parcel) -> None:
    button = partial(kit.download, type="tertiary")
    name = f"warta-{view.id}-{platform}"
    button(_("Caption"), parcel.text, f"{name}.txt", "text/plain", key=f"text-of-{platform}")
    if parcel.card:
        jpeg = partial(drafts.file, kit.room(), parcel.card)
        button(_("Card"), jpeg, f"{name}.jpg", "image/jpeg", key=f"card-of-{platform}")

"""States, statuses and choices in words. Colour only ever repeats what the word says."""

from markupsafe import Markup

from core.contracts.base import Status
from core.contracts.drafts import DraftState
from core.contracts.items import Tier
from core.contracts.publishing import DeliveryState
from core.messages import Message, msg
from pages.kit.i18n import _, say
from pages.kit.layout import Tone, badge
from pipeline.desk.published import DeliveryView

_STATES: dict[DraftState, tuple[Message, Tone]] = {
    DraftState.DRAFT: (msg("Draft"), "plain"),
    DraftState.READY: (msg("Ready for review"), "info"),
    DraftState.REJECTED: (msg("Rejected"), "warn"),
    DraftState.DISCARDED: (msg("Discarded"), "plain"),
    DraftState.SCHEDULED: (msg("Scheduled"), "info"),
    DraftState.HELD: (msg("Held"), "warn"),
    DraftState.UPLOADING: (msg("Uploading"), "info"),
    DraftState.PUBLISHED: (msg("Published"), "good"),
    DraftState.PARTLY_PUBLISHED: (msg("Partly published"), "warn"),
    DraftState.OUTBOX: (msg("In outbox"), "good"),
    DraftState.UNKNOWN: (msg("Not sure"), "warn"),
    DraftState.FAILED: (msg("Failed"), "bad"),
    DraftState.RETRACTED: (msg("Retracted"), "plain"),
}
_DELIVERIES: dict[DeliveryState, tuple[Message, Tone]] = {
    DeliveryState.SCHEDULED: _STATES[DraftState.SCHEDULED],
    DeliveryState.QUEUED: (msg("Queued"), "info"),
    DeliveryState.SENDING: _STATES[DraftState.UPLOADING],
    DeliveryState.POSTED: (msg("Posted"), "good"),
    DeliveryState.FAILED: _STATES[DraftState.FAILED],
    DeliveryState.UNKNOWN: _STATES[DraftState.UNKNOWN],
    DeliveryState.HELD: _STATES[DraftState.HELD],
    DeliveryState.OUTBOX: _STATES[DraftState.OUTBOX],
    DeliveryState.CANCELLED: (msg("Cancelled"), "plain"),
    DeliveryState.RETRACTED: _STATES[DraftState.RETRACTED],
}
_STATUSES: dict[Status, tuple[Message, Tone]] = {
    Status.OFFICIAL: (msg("Official"), "good"),
    Status.REPORT: (msg("Report"), "plain"),
    Status.RUMOUR: (msg("Rumour"), "warn"),
    Status.DENIED: (msg("Denied"), "bad"),
}


def state_label(state: DraftState) -> str:
    return say(_STATES[state][0])


def state_badge(state: DraftState) -> Markup:
    return badge(*_STATES[state])


def delivery_badge(sent: DeliveryView) -> Markup:
    if sent.being_taken_down:
        return badge(_("Still live"), "bad")
    return badge(*_DELIVERIES[sent.state])


def status_label(status: Status) -> str:
    return say(_STATUSES[status][0])


def status_badge(status: Status) -> Markup:
    return badge(*_STATUSES[status])


def tier_label(tier: Tier) -> str:
    names = {Tier.OFFICIAL: _("Official"), Tier.PRESS: _("Press"), Tier.COMMUNITY: _("Community")}
    return names[tier]


def layout_labels() -> dict[str, str]:
    return {"classic": _("Classic"), "panel": _("Panel"), "poster": _("Poster")}

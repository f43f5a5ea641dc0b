"""What an edit does to a draft's approval."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryKind, DeliveryState
from core.messages import Message, WartaError, msg
from pipeline.store import deliveries
from pipeline.store.delivery_tables import WHY_EDITED, Delivery


def before_edit(
    session: Session,
    draft_id: int,
    platforms: Collection[Platform],
    now: datetime,
    *,
    by: str | None = None,
    why: Message | None = None,
) -> None:
    """Call it under the draft's lock. Withdraws what is unsent, or refuses the edit."""
    posts = deliveries.current_with_story(session, draft_id)
    for delivery in posts:
        _refuse_edit(delivery, platforms)
    for delivery in posts:
        # A mark can be undone, and that must not bring back an approval that falls here.
        if (before := delivery.before_mark) and not before.progress.post_ids:
            delivery.before_mark = before.model_copy(update={"withdrawn": True})
        if delivery.stands and not delivery.live:
            delivery.withdrawn = True
            if delivery.state is not DeliveryState.UNKNOWN:  # that must be settled first
                delivery.move(DeliveryState.CANCELLED, now, why or WHY_EDITED, by=by)


def _refuse_edit(delivery: Delivery, platforms: Collection[Platform]) -> None:
    name = delivery.destination
    if delivery.state is DeliveryState.SENDING:
        raise WartaError(
            msg("This draft is being sent to {platform}. Wait for the result.", platform=name)
        )
    # A Story has a file of its own, and must not keep the feed post's card from being mended.
    if delivery.platform not in platforms or delivery.kind is DeliveryKind.STORY:
        return
    if delivery.live:
        raise WartaError(
            msg("This is already on {platform}. Issue a correction instead.", platform=name)
        )
    if delivery.frozen:
        raise WartaError(
            msg("This may already be on {platform}. Settle that on Published first.", platform=name)
        )

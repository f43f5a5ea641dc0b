"""Captions as editors approved them, for the writers to learn the outlet's voice from."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.drafts import DraftKind
from core.contracts.publishing import DeliveryKind
from pipeline.store.delivery_tables import TAKEN_BACK, Approval, Delivery
from pipeline.store.drafts import Draft, Revision


def approved_captions(session: Session, platform: Platform, limit: int) -> list[str]:
    query = (
        select(Revision.content)
        .select_from(Delivery)
        .join(Approval)
        .join(Draft, Draft.id == Delivery.draft_id)
        .join(Revision, (Revision.draft_id == Draft.id) & (Revision.number == Approval.revision))
        .where(Delivery.platform == platform, Delivery.kind == DeliveryKind.POST)
        .where(Delivery.state.not_in(TAKEN_BACK), ~Draft.sample, Draft.kind != DraftKind.OWN)
        .order_by(Delivery.id.desc())
        .limit(limit)
    )
    return [content.caption(platform) for content in session.scalars(query)]

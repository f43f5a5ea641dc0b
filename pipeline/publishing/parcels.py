"""What a draft would send, and at what price. The preview and the approval both ask here."""

from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import Parcel
from core.platforms.table import RULES
from core.publishing.parcels import pack
from pipeline.drafts.revisions import brief_of
from pipeline.newsroom import Newsroom
from pipeline.store import drafts
from pipeline.store.drafts import Draft


def parcel_of(room: Newsroom, session: Session, draft: Draft, platform: Platform) -> Parcel:
    content = drafts.content(session, draft)
    brief = brief_of(session, content)
    return pack(platform, content, room.preferences(), brief.link if brief else None)


def price_of(room: Newsroom, platform: Platform, parcel: Parcel) -> float:
    """In US dollars."""
    return RULES[platform].price(parcel, room.preferences())

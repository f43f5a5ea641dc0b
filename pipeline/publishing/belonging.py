"""A delivery belongs to the account that it was approved for, and waits while that one is away."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from core.contracts.base import Platform
from core.contracts.publishing import DeliveryState
from core.messages import Message, msg
from pipeline.newsroom import Newsroom
from pipeline.platforms import identity
from pipeline.store import identities
from pipeline.store.delivery_tables import Delivery
from pipeline.store.identities import Identity


def account_of(session: Session, delivery: Delivery) -> Identity | None:
    """None for the outbox."""
    if delivery.credential is None:
        return None
    return identities.find(session, delivery.platform, delivery.credential)


def belongs(session: Session, delivery: Delivery, account: Identity | None) -> bool:
    own = account_of(session, delivery)
    return own is not None and account is not None and own.is_same_account(account)


def mismatch(session: Session, delivery: Delivery, connected: Identity | None) -> Message | None:
    """Why nothing may be sent, read or deleted for it through the account that is connected."""
    if delivery.credential is None or belongs(session, delivery, connected):
        return None
    return msg(
        "This post belongs to {own}, which is not connected. It carries on when that account is"
        " connected again.",
        own=identity.name_of(account_of(session, delivery)),
    )


def obstacle(room: Newsroom, session: Session, delivery: Delivery) -> Message | None:
    return mismatch(session, delivery, identity.current(room, session, delivery.platform))


def misplaced(room: Newsroom, session: Session, platform: Platform) -> list[int]:
    """Those that wait though their account is back, or are due to go on though it is away."""
    if identity.missing(room, session, platform):
        return []  # the desk's other processes have the token
    connected = identity.current(room, session, platform)
    query = select(Delivery).where(
        Delivery.platform == platform,
        Delivery.state != DeliveryState.SENDING,
        Delivery.owner.is_(None),
        or_(Delivery.awaits_account, Delivery.wake_at.is_not(None)),
    )
    return [
        delivery.id
        for delivery in session.scalars(query).all()
        if delivery.awaits_account != bool(mismatch(session, delivery, connected))
    ]

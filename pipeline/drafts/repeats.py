"""A text that was posted before: a copied own post, or a story that is in two round-ups."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Part, Platform
from core.contracts.drafts import DraftContent
from core.contracts.publishing import DeliveryKind
from core.messages import Message, msg
from core.platforms.table import RULES
from core.preferences import Preferences
from core.publishing.parcels import pack
from pipeline.store.delivery_tables import TAKEN_BACK, Delivery
from pipeline.store.drafts import Draft

_POSTS_COMPARED = 300


def problems(
    session: Session, draft: Draft, part: Part, content: DraftContent, preferences: Preferences
) -> Iterator[tuple[str, Message, bool]]:
    """Each one's key, its sentence, and whether an editor may override it."""
    platform = PLATFORM_OF.get(part)
    if platform and (repeat := _repeat(session, draft, platform, content, preferences)):
        # X does not say for how long it remembers, and a weekly question may well pass.
        yield "repeat", repeat, True


def _repeat(
    session: Session,
    draft: Draft,
    platform: Platform,
    content: DraftContent,
    preferences: Preferences,
) -> Message | None:
    rules = RULES[platform]
    if draft.sample or not rules.takes_text_posts:
        return None
    earlier = (
        select(Delivery.parcel)
        .where(Delivery.platform == platform, Delivery.kind == DeliveryKind.POST)
        .where(Delivery.draft_id != draft.id, Delivery.state.not_in(TAKEN_BACK))
        .where(~Delivery.to_outbox | (Delivery.parts_posted > 0))
        .order_by(Delivery.id.desc())
        .limit(_POSTS_COMPARED)
    )
    taken = {tuple(part.split()) for parcel in session.scalars(earlier) for part in parcel.parts}
    for part in pack(platform, content, preferences, None).parts:
        if tuple(part.split()) in taken:
            return msg(
                "{platform} refuses a text that you have posted or scheduled before. "
                "Reword the post that starts “{words}”.",
                platform=platform.label,
                words=" ".join(part.split()[:6]),
            )
    return None

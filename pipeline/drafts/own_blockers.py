"""What only an own post can get wrong: its sponsored label, and a text that was posted before."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Language, Part, Platform
from core.contracts.drafts import DraftContent
from core.contracts.publishing import DeliveryKind
from core.draft_rules import value_of
from core.messages import Message, msg
from core.own_posts import sponsorship
from core.platforms.table import RULES
from core.preferences import Preferences
from core.slides.words import on_slide
from pipeline.store.delivery_tables import TAKEN_BACK, Delivery
from pipeline.store.drafts import Draft

_POSTS_COMPARED = 300


def problems(
    session: Session, draft: Draft, part: Part, content: DraftContent, preferences: Preferences
) -> Iterator[tuple[str, Message, bool]]:
    """Each one's key, its sentence, and whether an editor may override it."""
    if not value_of(content, part):
        if part is Part.IMAGE:
            yield "missing", msg("Instagram needs a picture. Add one, or publish on X only."), False
        else:
            yield "missing", msg("The caption is empty."), False
        return
    for problem in _label_problems(part, content, preferences.language):
        yield "sponsored", problem, False
    platform = PLATFORM_OF.get(part)
    if platform and (repeat := _repeat(session, draft, platform, content, preferences)):
        # X does not say for how long it remembers, and a weekly question may well pass.
        yield "repeat", repeat, True


def _label_problems(part: Part, content: DraftContent, language: Language) -> Iterator[Message]:
    if not content.sponsored:
        return
    if part in PLATFORM_OF:
        caption = content.caption(PLATFORM_OF[part])
        if not sponsorship.opens_with_label(caption):
            label = sponsorship.opening(language)
            yield msg("The post is sponsored. Start the caption with “{label}”.", label=label)
        elif not sponsorship.without_label(caption):
            yield msg("The caption is empty.")
        return
    label = sponsorship.category(True, language)
    problem = msg("The post is sponsored. Make “{label}” the card's category.", label=label)
    for place, card in enumerate(content.pictures):
        if sponsorship.is_drawn(card.spec) and not sponsorship.shows_label(card.spec):
            yield on_slide(problem, place, len(content.pictures))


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
    for part in rules.split(content.caption(platform), preferences):
        if tuple(part.split()) in taken:
            return msg(
                "{platform} refuses a text that you have posted or scheduled before. "
                "Reword the post that starts “{words}”.",
                platform=platform.label,
                words=" ".join(part.split()[:6]),
            )
    return None

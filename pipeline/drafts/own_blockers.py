"""What only an own post can get wrong: its sponsored label, and a text that was posted before."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from core.contracts.base import PLATFORM_OF, Language, Part
from core.contracts.drafts import DraftContent
from core.draft_rules import value_of
from core.messages import Message, msg
from core.own_posts import sponsorship
from core.preferences import Preferences
from core.slides.words import on_slide
from pipeline.drafts import repeats
from pipeline.store.drafts import Draft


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
    yield from repeats.problems(session, draft, part, content, preferences)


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

"""Turns a story's single card into a carousel, and back."""

from contextlib import suppress

from sqlalchemy.orm import Session

from core.contracts.base import Part, Stage
from core.contracts.drafts import Card, DraftContent, DraftKind, DraftState
from core.messages import WartaError, msg
from pipeline.drafts import cards
from pipeline.drafts.revisions import revise
from pipeline.newsroom import Newsroom
from pipeline.stages.remaking import remake
from pipeline.stages.scheduling import AUTOMATIC
from pipeline.store import drafts, tasks
from pipeline.store.drafts import Draft


def switch(room: Newsroom, session: Session, draft: Draft, carousel: bool, by: str) -> None:
    """Call it under the draft's lock. Slides that were taken off come back as they were left."""
    content = drafts.content(session, draft)
    making = [task for task in tasks.still_open(session, draft.id) if task.stage is Stage.IMAGE]
    if carousel == (content.is_carousel or any(task.order.carousel for task in making)):
        return
    if draft.kind is not DraftKind.STORY:
        raise WartaError(msg("Only one story's draft can switch. Add or remove slides instead."))
    if making:
        raise WartaError(msg("The card is being made. Try again when it is ready."))
    cover = cards.slide_in(content, 0)
    past = [revision.content for revision in drafts.history(session, draft.id)]
    if not carousel:
        _put(room, session, draft, [cover], content, by)
    elif last := next((then for then in reversed(past) if then.is_carousel), None):
        slides = [cards.revived(room, session, card, cover.spec) for card in last.pictures[1:]]
        _put(room, session, draft, [cover, *slides], last, by)
    elif content.research is None:
        raise WartaError(msg("There are no researched facts to write from. Rerun Research."))
    else:
        remake(room, session, draft, [Part.IMAGE], "", by=by, carousel=True)


def switch_if_waiting(room: Newsroom, session: Session, draft_id: int) -> None:
    """For a run that asks for carousels, and finds a story drafted. An approved one stays."""
    draft = drafts.get(session, draft_id, lock=True)
    if draft.state is DraftState.READY:
        with suppress(WartaError):  # written by hand, with no facts to make slides from
            switch(room, session, draft, True, AUTOMATIC)


def _put(
    room: Newsroom,
    session: Session,
    draft: Draft,
    pictures: list[Card],
    taken_from: DraftContent,
    by: str,
) -> None:
    before = drafts.content(session, draft)
    behind = Part.IMAGE in before.outdated | taken_from.outdated
    behind = behind or taken_from.research != before.research
    content = cards.with_pictures(room, session, draft, before, pictures)
    revise(room, session, draft, Part.IMAGE, content, author=by, by_hand=True, outdated=behind)

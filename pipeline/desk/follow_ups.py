"""An editor's word on whether a later report changes a story of ours."""

from sqlalchemy.orm import Session

from core.contracts.changes import Change, Relation
from core.contracts.stories import Novelty
from core.messages import WartaError, msg
from pipeline.news import filing
from pipeline.newsroom import Newsroom
from pipeline.store import stories
from pipeline.store.stories import Story


def establish(room: Newsroom, story_id: int, by: str) -> None:
    """Its captions will open with "UPDATE:", and a post of ours that is waiting is held."""
    with room.db.write() as session:
        story = _undecided(session, story_id, by)
        if not story.change:
            story.changed_at = room.now()
        change = story.change or Change(relation=Relation.CHANGED_FACT, words=story.title)
        story.novelty = Novelty.FOLLOW_UP
        story.change = change.model_copy(update={"established": True})


def dismiss(room: Newsroom, story_id: int, by: str) -> None:
    """It is the same news, so it stops blocking our draft."""
    with room.db.write() as session:
        story = _undecided(session, story_id, by)
        story.novelty, story.change = Novelty.DUPLICATE, None


def _undecided(session: Session, story_id: int, by: str) -> Story:
    stories.lock_stories(session)
    story = stories.get(session, story_id)
    if story.novelty is Novelty.NEW or filing.drafts_of(session, [story_id]):
        raise WartaError(msg("This story was drafted or made a new one. Reload the list."))
    story.touched_by = by
    return story
